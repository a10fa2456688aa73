import { resolve } from "node:path";
import { printable } from "../../components/util/text";
import type { ProgramProcess } from "../offline/program-process";
import { readBaseline, type Baseline } from "./baseline";
import { compareWithBaseline } from "./baseline/comparison";
import { costOf, pricesFilesOf } from "./cost";
import { withSource } from "./failure";
import { listsOf, type ListOptions } from "./lists";
import { Packs } from "./packs";
import { planStack, type PlannedStack } from "./plan-stack";
import { readPolicyConfig } from "./policy/config";
import { judgePlan } from "./policy/judge-plan";
import { NO_PROGRESS } from "./progress";
import { redactReport } from "./redact";
import type { RenderContext } from "./render/context";
import { FORMAT_VERSION, shownPath, type PlanReport, type Source } from "./report";
import { traceEdits } from "./review/trace-edits";
import type { StackOptions } from "./stack-options";
import { summarize } from "./summary";
import { chooseTarget, type Target } from "./target";
import { writeOut } from "./write-out";

export interface PlanOptions extends StackOptions, ListOptions {
  policyConfig?: string;
  policyPack?: string[];
  against?: string;
  out?: string;
}

/** Plans a stack. */
export async function plan(
  options: PlanOptions,
  progress = NO_PROGRESS,
  startedProcess?: ProgramProcess,
): Promise<{ report: PlanReport; context: RenderContext }> {
  const directory = resolve(options.cwd);
  const target = chooseTarget(directory, options);
  const policyFile = options.policyConfig === undefined ? target.policyFile : resolve(directory, options.policyConfig);
  const source: Source = {
    stackFile: target.hasFile ? shownPath(target.file, directory) : null,
    policyConfig: policyFile === undefined ? null : shownPath(policyFile, directory),
    policyPacks: options.policyPack?.map((pack) => shownPath(resolve(directory, pack), directory)),
  };

  return withSource(source, async () => {
    progress(`Planning ${printable(target.stack)}${options.against === undefined ? "" : " and its baseline"}`);
    const packs = await Packs.load(options.policyPack ?? [], directory);
    const config = readPolicyConfig(policyFile, packs.teamRules);
    const { planned, baseline } = await planWithBaseline(target, options.against, directory, startedProcess);
    if (baseline) progress("Comparing the plans");
    const comparison = baseline && (await compareWithBaseline(baseline, planned, target));
    const { changes, edits, callouts } = comparison ?? {};
    progress("Applying the rules");
    const { rules, warnings } = await packs.rulesForStack(planned.recording, config);
    const cost = costOf(planned, baseline);
    const judgement = judgePlan({
      planned: { ...planned, warnings: [...planned.warnings, ...warnings] },
      rules,
      config,
      configFile: source.policyConfig ?? undefined,
      changes,
      cost,
      baselineProfile: baseline?.profile,
    });
    const usersFiles = planned.recording.usersFiles.map(({ file }) => shownPath(file, directory));
    const pricesFiles = pricesFilesOf(planned).map((file) => shownPath(file, directory));
    const report = redactReport<PlanReport>({
      formatVersion: FORMAT_VERSION,
      offline: true,
      stack: target.stack,
      profile: planned.profile,
      demo: target.isExample,
      source: {
        ...source,
        ...(usersFiles.length > 0 && { usersFiles }),
        ...(pricesFiles.length > 0 && { pricesFiles }),
        against: baseline?.source,
      },
      errors: [],
      edits,
      callouts,
      ...planned.maskPlaceholders(judgement),
      summary: summarize(planned.resources),
      cost,
      ...listsOf(planned, options),
      config: planned.config,
      usersFromFile: planned.usersFromFile,
      resources: planned.resources.map((resource) => ({ ...resource, inputDependencies: undefined, facts: undefined })),
      outputs: planned.outputs,
    });
    if (options.out !== undefined) {
      const savedPlan = baseline?.source.savedPlan;
      writeOut(resolve(directory, options.out), report, savedPlan && resolve(directory, savedPlan));
    }
    const trace = baseline && comparison && (() => traceEdits(baseline, planned, target, comparison));
    return { report, context: { directory, rules, trace } };
  });
}

/** Plans both at once. The current stack file's errors come first, because those are the ones that the user can fix. */
async function planWithBaseline(
  target: Target,
  against: string | undefined,
  directory: string,
  startedProcess: ProgramProcess | undefined,
): Promise<{ planned: PlannedStack; baseline?: Baseline }> {
  const [planned, baseline] = await Promise.allSettled([
    planStack(target, { startedProcess }),
    against === undefined ? undefined : readBaseline(against, directory, target),
  ]);
  if (planned.status === "rejected") throw planned.reason;
  if (baseline.status === "rejected") throw baseline.reason;
  return { planned: planned.value, baseline: baseline.value };
}
