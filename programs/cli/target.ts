import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { defaultStack, findProject, findStackFile, type Project } from "../offline/project";

/** The stack that is planned, and the files that describe it. */
export interface Target {
  readonly project: Project;
  readonly stack: string;
  readonly file: string;
  /** The bytes to plan in place of those in the file. */
  readonly content?: Buffer;
  readonly policyFile?: string;
  /** Whether this is the package's own example, because the user's directory has no project or stack file. */
  readonly isExample: boolean;
}

/** The name of the stack that `--config-file` runs as. */
const CONFIG_FILE_STACK = "plan";

export function chooseTarget(directory: string, options: { stack?: string; configFile?: string }): Target {
  const project = findProject(directory);
  if (options.configFile !== undefined) {
    return { project, stack: CONFIG_FILE_STACK, file: resolve(directory, options.configFile), isExample: false };
  }
  // A fully qualified name is organization/project/stack.
  const stack = options.stack?.split("/").at(-1) ?? defaultStack(project);
  const existingFile = findStackFile(project, stack);
  const policyFile = join(project.stackDirectory, `policy.${stack}.json`);
  return {
    project,
    stack,
    file: existingFile ?? join(project.stackDirectory, `Pulumi.${stack}.yaml`),
    content: existingFile ? undefined : Buffer.alloc(0),
    policyFile: existsSync(policyFile) ? policyFile : undefined,
    isExample: project.hasOnlyExamples,
  };
}
