import type { ReportedWarning } from "../../components/common/warnings";
import { maskSecretPlaceholders, recordStack } from "../offline/record-stack";
import type { RecordedResource, Recording } from "../offline/recording";
import { readStackFile } from "../offline/stack-file";
import { maskSecrets, type Properties } from "../offline/values";
import { secretPlaceholderFor } from "./secret-placeholders";
import { readConfig } from "./stack-config";
import type { Target } from "./target";

export const DEVELOPMENT = "development";

/** What a stack's program declares for its stack file. */
export interface PlannedStack {
  readonly profile: string;
  /** The keys of the project and the stack file, without the project's prefix. A `secure:` value holds a digest. */
  readonly config: Properties;
  /** With its secrets still readable, for the rules. */
  readonly recording: Recording;
  /** With their secrets masked, like the outputs. */
  readonly resources: RecordedResource[];
  readonly outputs: Properties;
  readonly warnings: ReportedWarning[];
  /** Masks the placeholders of the stack file's encrypted values in anything derived from the recording. */
  readonly maskPlaceholders: <T>(value: T) => T;
}

const EXAMPLE_WARNING = {
  rule: "packaged-stack",
  path: ["--stack"],
  message: "The directory has no Pulumi project or stack file, so this is the plan of the package's own example.",
};

export async function planStack({ project, stack, file, content, isExample }: Target): Promise<PlannedStack> {
  const stackFile = readStackFile(file, project.name, secretPlaceholderFor, content);
  const recording = await recordStack(project, stack, stackFile);
  const maskPlaceholders = <T>(value: T): T => maskSecretPlaceholders(value, stackFile.encrypted);
  const isDevelopment = stackFile.config[`${project.name}:profile`]?.trim().toLowerCase() === DEVELOPMENT;
  return {
    profile: isDevelopment ? DEVELOPMENT : "production",
    config: readConfig(project, file, content),
    recording,
    resources: maskPlaceholders(
      recording.resources.map((resource) => ({ ...resource, inputs: maskSecrets(resource.inputs) })),
    ),
    outputs: maskPlaceholders(maskSecrets(recording.outputs)),
    warnings: [...(isExample ? [EXAMPLE_WARNING] : []), ...stackFile.warnings, ...recording.warnings],
    maskPlaceholders,
  };
}

/** Plans the target's program with another config, in the form of `PlannedStack.config`. An undefined key is unset. */
export function planWithConfig(target: Target, config: Properties): Promise<PlannedStack> {
  const content = Buffer.from(JSON.stringify({ config }));
  return planStack({ ...target, project: { ...target.project, config: {} }, content });
}
