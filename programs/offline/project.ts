import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { invalid, InvalidInputError } from "../../components/validation/errors";
import { suggest } from "../../components/validation/suggest";
import { findEntry, type Entry } from "./entry";
import { readPulumiYaml } from "./pulumi-yaml";
import { projectConfig } from "./stack-file";
import { textAt } from "./values";

export interface Project {
  readonly name: string;
  readonly entry: Entry;
  /** What Pulumi.yaml gives every stack. */
  readonly config: Record<string, string>;
  /** The folder of its stack files. */
  readonly stackFolder: string;
  /** Whether that is the package's own, for want of any stack file of the user's. */
  readonly hasOnlyExamples: boolean;
}

/** The folder of our own package, whose Pulumi.yaml is the platform program's. */
export const PACKAGE_ROOT = dirname(require.resolve("azure-slurm/package.json"));

const STACK_FILE = /^Pulumi\.(.+)\.ya?ml$/;

/** The Pulumi project in a folder. Where there is none, the packaged platform program with that folder's stack files. */
export function findProject(folder: string): Project {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InvalidInputError("The command", [
      invalid(["--cwd"], folder, "There is no such folder. Check the path."),
    ]);
  }
  const file = ["Pulumi.yaml", "Pulumi.yml"].map((name) => join(folder, name)).find(existsSync);
  if (file) return readProject(file);
  const packaged = readProject(join(PACKAGE_ROOT, "Pulumi.yaml"));
  return stackFiles(folder).size > 0 ? { ...packaged, stackFolder: folder } : { ...packaged, hasOnlyExamples: true };
}

/** Undefined where the project has no stack file at all, as one without config need not. */
export function findStackFile({ stackFolder }: Project, stack: string): string | undefined {
  const files = stackFiles(stackFolder);
  if (files.has(stack) || files.size === 0) return files.get(stack);
  const message = `There is no such stack file in ${stackFolder}. ${suggest(stack, [...files.keys()])}`;
  throw new InvalidInputError("The command", [invalid(["--stack"], stack, message)]);
}

/** The only stack, or else `dev`. */
export function defaultStack({ stackFolder }: Project): string {
  const [only, another] = stackFiles(stackFolder).keys();
  return only !== undefined && another === undefined ? only : "dev";
}

function stackFiles(folder: string): Map<string, string> {
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return new Map(
    names.filter((name) => STACK_FILE.test(name)).map((name) => [name.replace(STACK_FILE, "$1"), join(folder, name)]),
  );
}

function readProject(file: string): Project {
  const { content } = readPulumiYaml(file);
  const refuse = (key: string, message: string): never => {
    throw new InvalidInputError(file, [invalid([key], content[key], message)]);
  };
  const name = textAt(content, "name") ?? refuse("name", "The project needs a name.");
  const runtime = textAt(content, "runtime") ?? textAt(content, "runtime.name");
  if (runtime !== "nodejs") refuse("runtime", "Only a nodejs program can be planned offline.");
  const entry = findEntry(resolve(dirname(file), textAt(content, "main") ?? "."));
  return {
    name,
    entry: entry ?? refuse("main", "There is no entry file here. If the program is compiled, build it first."),
    config: projectConfig(content.config, name),
    stackFolder: resolve(dirname(file), textAt(content, "stackConfigDir") ?? "."),
    hasOnlyExamples: false,
  };
}
