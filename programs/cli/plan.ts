import { resolve } from "node:path";
import { allRules } from "../../policies/packs";
import { readBaseline } from "./baseline";
import { compareWithBaseline } from "./baseline/comparison";
import { planStack } from "./plan-stack";
import { readPolicyConfig } from "./policy/config";
import { judgePlan } from "./policy/judge-plan";
import { FORMAT_VERSION, shownPath, type PlanReport } from "./report";
import { summarize } from "./summary";
import { chooseTarget } from "./target";
import { writeOut } from "./write-out";

export interface PlanOptions {
  stack?: string;
  configFile?: string;
  policyConfig?: string;
  against?: string;
  cwd: string;
  out?: string;
}

/** Plans a stack. It also returns the stack file, which is where a report places the findings. */
export async function plan(options: PlanOptions): Promise<{ report: PlanReport; file: string }> {
  const directory = resolve(options.cwd);
  const target = chooseTarget(directory, options);
  const policyFile = options.policyConfig === undefined ? target.policyFile : resolve(directory, options.policyConfig);
  const config = readPolicyConfig(policyFile);
  const [planned, baseline] = await Promise.all([
    planStack(target),
    options.against === undefined
      ? undefined
      : readBaseline(options.against, directory, target).catch((error: unknown) => ({ error })),
  ]);
  // The current stack file's errors come first, because those are the ones that the user can fix.
  if (baseline && "error" in baseline) throw baseline.error;

  const { changes, edits, callouts } = baseline ? await compareWithBaseline(baseline, planned, target) : {};
  const judgement = judgePlan({ planned, rules: allRules, config, changes, baselineProfile: baseline?.profile });
  const report: PlanReport = {
    formatVersion: FORMAT_VERSION,
    offline: true,
    stack: target.stack,
    profile: planned.profile,
    demo: target.isExample,
    source: {
      stackFile: shownPath(target.file, directory),
      policyConfig: policyFile === undefined ? null : shownPath(policyFile, directory),
      against: baseline?.source,
    },
    errors: [],
    edits,
    callouts,
    ...planned.maskPlaceholders(judgement),
    summary: summarize(planned.resources),
    config: planned.config,
    resources: planned.resources.map((resource) => ({ ...resource, inputDependencies: undefined, facts: undefined })),
    outputs: planned.outputs,
  };
  if (options.out !== undefined) writeOut(resolve(directory, options.out), report);
  return { report, file: target.file };
}
