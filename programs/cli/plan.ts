import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { formatPath } from "../../components/util/paths";
import { InvalidInputError } from "../../components/validation/errors";
import { type Warning } from "../../components/validation/warnings";
import type { PolicyConfig } from "../../policies/engine/config";
import { evaluate } from "../../policies/engine/evaluate";
import { allRules } from "../../policies/packs";
import { compare } from "../offline/changes/compare";
import { inventoryOf } from "../offline/inventory";
import { defaultStack, findProject, findStackFile, type Project } from "../offline/project";
import { hideStandIns, recordStack } from "../offline/record-stack";
import type { Recording } from "../offline/recording";
import { readStackFile } from "../offline/stack-file";
import { maskSecrets } from "../offline/values";
import { isSavedPlan, readAtRevision, readSavedPlan, type Baseline } from "./baseline";
import { asFinding, byWaiver, judgeChange, readPolicyConfig } from "./policy";
import { FORMAT_VERSION, type Finding, type PlanReport } from "./report";
import { standInFor } from "./stand-ins";
import { summarize } from "./summary";
import { writeOut } from "./write-out";

export interface PlanOptions {
  stack?: string;
  configFile?: string;
  policyConfig?: string;
  against?: string;
  cwd: string;
  out?: string;
}

/** What is planned. */
interface Target {
  readonly project: Project;
  readonly stack: string;
  readonly file: string;
  /** In place of what that file holds. */
  readonly content?: Buffer;
  readonly policyFile?: string;
  /** Whether it is the package's own example, for want of anything in the user's folder. */
  readonly isExample: boolean;
}

/** The stack that `--config-file` runs as. */
const CONFIG_FILE_STACK = "plan";
const DEVELOPMENT = "development";

/** Also returns the stack file, which is where a report places the findings. */
export async function plan(options: PlanOptions): Promise<{ report: PlanReport; file: string }> {
  const folder = resolve(options.cwd);
  const target = chooseTarget(folder, options);
  const config = readPolicyConfig(
    options.policyConfig === undefined ? target.policyFile : resolve(folder, options.policyConfig),
  );
  const [planned, baseline] = await Promise.all([
    planStack(target, config),
    options.against === undefined
      ? undefined
      : readBaseline(options.against, folder, target).catch((error: unknown) => ({ error })),
  ]);
  // The errors of today's file come first: they are the ones that can be mended.
  if (baseline && "error" in baseline) throw baseline.error;

  const isProduction = planned.profile !== DEVELOPMENT || (baseline?.profile ?? DEVELOPMENT) !== DEVELOPMENT;
  const changes =
    baseline &&
    compare(baseline.resources, planned.resources).map((change) => judgeChange(change, config, isProduction));
  const report = { ...planned, changes };
  if (options.out !== undefined) writeOut(resolve(folder, options.out), report);
  return { report, file: target.file };
}

function chooseTarget(folder: string, { stack, configFile }: PlanOptions): Target {
  const project = findProject(folder);
  if (configFile !== undefined)
    return { project, stack: CONFIG_FILE_STACK, file: resolve(folder, configFile), isExample: false };
  // A fully qualified name is organization/project/stack.
  const name = stack?.slice(stack.lastIndexOf("/") + 1) ?? defaultStack(project);
  const found = findStackFile(project, name);
  const file = found ?? join(project.stackFolder, `Pulumi.${name}.yaml`);
  const policyFile = [join(project.stackFolder, `policy.${name}.json`)].find(existsSync);
  return {
    project,
    stack: name,
    file,
    content: found ? undefined : Buffer.alloc(0),
    policyFile,
    isExample: project.hasOnlyExamples,
  };
}

async function planStack(
  { project, stack, file, content, isExample }: Target,
  config: PolicyConfig,
): Promise<PlanReport> {
  const stackFile = readStackFile(file, project.name, standInFor, content);
  const recording = await recordStack(project, stack, stackFile);
  const violations = evaluate(allRules, inventoryOf(recording), config).map(asFinding);
  const warnings = advisories(recording, [...(isExample ? [EXAMPLE_WARNING] : []), ...stackFile.warnings]);
  const resources = recording.resources.map((resource) => ({
    ...resource,
    inputs: maskSecrets(resource.inputs),
    inputDependencies: undefined,
  }));
  const isDevelopment = stackFile.config[`${project.name}:profile`]?.trim().toLowerCase() === DEVELOPMENT;
  const report: PlanReport = {
    formatVersion: FORMAT_VERSION,
    offline: true,
    stack,
    profile: isDevelopment ? DEVELOPMENT : "production",
    errors: [],
    ...byWaiver([...warnings, ...violations]),
    summary: summarize(resources),
    resources,
    outputs: maskSecrets(recording.outputs),
  };
  return hideStandIns(report, stackFile.encrypted);
}

async function readBaseline(against: string, folder: string, target: Target): Promise<Baseline> {
  const path = resolve(folder, against);
  if (isSavedPlan(path)) return readSavedPlan(path);
  const content = readAtRevision(target.file, against);
  if (!content) return { resources: [] };
  try {
    return await planStack({ ...target, content }, { all: "disabled" });
  } catch (error) {
    if (!(error instanceof InvalidInputError)) throw error;
    const errors = error.errors.map((found) => ({ ...found, message: `At ${against}: ${found.message}` }));
    throw new InvalidInputError("The stack file that --against names", errors);
  }
}

const EXAMPLE_WARNING = {
  rule: "packaged-stack",
  path: ["--stack"],
  message: "The folder has no Pulumi project or stack file, so this is the plan of the package's own example.",
};

function advisories({ stackUrn, warnings }: Recording, others: Warning[]): Finding[] {
  return [...others, ...warnings].map(({ rule, path, message }) => ({
    rule,
    level: "advisory",
    resource: stackUrn,
    path: formatPath(path),
    message,
  }));
}
