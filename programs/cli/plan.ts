import { statSync } from "node:fs";
import { resolve } from "node:path";
import { InvalidInputError } from "../../components/validation/errors";
import type { PolicyConfig } from "../../policies/engine/config";
import { evaluate } from "../../policies/engine/evaluate";
import { allRules } from "../../policies/packs";
import { compare } from "../offline/changes/compare";
import { inventoryOf } from "../offline/inventory";
import { maskSecretPlaceholders, recordStack } from "../offline/record-stack";
import { readStackFile } from "../offline/stack-file";
import { maskSecrets } from "../offline/values";
import { readAtRevision } from "./git-revision";
import { asFinding, byWaiver, gateChange, readPolicyConfig } from "./policy";
import { FORMAT_VERSION, type PlanReport } from "./report";
import { readSavedPlan, type SavedPlan } from "./saved-plan";
import { secretPlaceholderFor } from "./secret-placeholders";
import { summarize } from "./summary";
import { chooseTarget, type Target } from "./target";
import { warningAsFinding } from "./warnings";
import { writeOut } from "./write-out";

export interface PlanOptions {
  stack?: string;
  configFile?: string;
  policyConfig?: string;
  against?: string;
  cwd: string;
  out?: string;
}

const DEVELOPMENT = "development";

const EXAMPLE_WARNING = {
  rule: "packaged-stack",
  path: ["--stack"],
  message: "The directory has no Pulumi project or stack file, so this is the plan of the package's own example.",
};

/** Plans a stack. It also returns the stack file, which is where a report places the findings. */
export async function plan(options: PlanOptions): Promise<{ report: PlanReport; file: string }> {
  const directory = resolve(options.cwd);
  const target = chooseTarget(directory, options);
  const config = readPolicyConfig(
    options.policyConfig === undefined ? target.policyFile : resolve(directory, options.policyConfig),
  );
  const [planned, baseline] = await Promise.all([
    planStack(target, config),
    options.against === undefined
      ? undefined
      : readBaseline(options.against, directory, target).catch((error: unknown) => ({ error })),
  ]);
  // The current stack file's errors come first, because those are the ones that the user can fix.
  if (baseline && "error" in baseline) throw baseline.error;

  const isProduction = planned.profile !== DEVELOPMENT || (baseline?.profile ?? DEVELOPMENT) !== DEVELOPMENT;
  const changes =
    baseline &&
    compare(baseline.resources, planned.resources).map((change) => gateChange(change, config, isProduction));
  const report = { ...planned, changes };
  if (options.out !== undefined) writeOut(resolve(directory, options.out), report);
  return { report, file: target.file };
}

async function planStack(
  { project, stack, file, content, isExample }: Target,
  config: PolicyConfig,
): Promise<PlanReport> {
  const stackFile = readStackFile(file, project.name, secretPlaceholderFor, content);
  const recording = await recordStack(project, stack, stackFile);
  const violations = evaluate(allRules, inventoryOf(recording), config).map(asFinding);
  const warnings = [...(isExample ? [EXAMPLE_WARNING] : []), ...stackFile.warnings, ...recording.warnings];
  const advisories = warnings.map((warning) => warningAsFinding(warning, recording));
  const resources = recording.resources.map((resource) => ({ ...resource, inputs: maskSecrets(resource.inputs) }));
  const isDevelopment = stackFile.config[`${project.name}:profile`]?.trim().toLowerCase() === DEVELOPMENT;
  const report: PlanReport = {
    formatVersion: FORMAT_VERSION,
    offline: true,
    stack,
    profile: isDevelopment ? DEVELOPMENT : "production",
    errors: [],
    ...byWaiver([...advisories, ...violations]),
    summary: summarize(resources),
    resources: resources.map((resource) => ({ ...resource, inputDependencies: undefined, facts: undefined })),
    outputs: maskSecrets(recording.outputs),
  };
  return maskSecretPlaceholders(report, stackFile.encrypted);
}

/** Reads what `--against` names: a saved plan, or else a git revision whose stack file is planned with this code. */
async function readBaseline(against: string, directory: string, target: Target): Promise<SavedPlan> {
  const path = resolve(directory, against);
  if (path.endsWith(".json") || statSync(path, { throwIfNoEntry: false })?.isFile()) return readSavedPlan(path);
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
