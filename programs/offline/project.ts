import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { invalid, InvalidInputError } from "../../components/validation/errors";
import { suggest } from "../../components/validation/suggest";
import { findEntry, type Entry } from "./entry";
import { invalidOption } from "./invalid-option";
import { readPulumiYaml } from "./pulumi-yaml";
import { projectConfig } from "./stack-file";
import { textAt } from "./values";

export interface Project {
  readonly name: string;
  readonly entry: Entry;
  /** The config that Pulumi.yaml gives every stack. */
  readonly config: Record<string, string>;
  /** The directory of its stack files. */
  readonly stackDirectory: string;
  /** Whether the stack files are the package's own examples, because the user has none. */
  readonly hasOnlyExamples: boolean;
}

/** The directory of this package, whose Pulumi.yaml is the platform program's. */
export const PACKAGE_ROOT = dirname(require.resolve("azure-slurm/package.json"));

const STACK_FILE = /^Pulumi\.(.+)\.ya?ml$/;

/** The Pulumi project in a directory, or else the packaged platform program with that directory's stack files. */
export function findProject(directory: string): Project {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw invalidOption("--cwd", directory, "There is no such directory. Check the path.");
  }
  const file = ["Pulumi.yaml", "Pulumi.yml"].map((name) => join(directory, name)).find(existsSync);
  if (file) return readProject(file);
  const packaged = readProject(join(PACKAGE_ROOT, "Pulumi.yaml"));
  return stackFiles(directory).size > 0
    ? { ...packaged, stackDirectory: directory }
    : { ...packaged, hasOnlyExamples: true };
}

/** Returns undefined if the project has no stack file at all, which is valid for a program without config. */
export function findStackFile({ stackDirectory }: Project, stack: string): string | undefined {
  const files = stackFiles(stackDirectory);
  if (files.has(stack) || files.size === 0) return files.get(stack);
  const message = `There is no such stack file in ${stackDirectory}. ${suggest(stack, [...files.keys()])}`;
  throw invalidOption("--stack", stack, message);
}

/** The only stack, or else `dev`. */
export function defaultStack({ stackDirectory }: Project): string {
  const [only, another] = stackFiles(stackDirectory).keys();
  return only !== undefined && another === undefined ? only : "dev";
}

function stackFiles(directory: string): Map<string, string> {
  const names = existsSync(directory) ? readdirSync(directory).sort() : [];
  return new Map(
    names
      .filter((name) => STACK_FILE.test(name))
      .map((name) => [name.replace(STACK_FILE, "$1"), join(directory, name)]),
  );
}

function readProject(file: string): Project {
  const { content } = readPulumiYaml(file);
  const fail = (key: string, message: string): never => {
    throw new InvalidInputError(file, [invalid([key], content[key], message)]);
  };
  const name = textAt(content, "name") ?? fail("name", "The project needs a name.");
  const runtime = textAt(content, "runtime") ?? textAt(content, "runtime.name");
  if (runtime !== "nodejs") fail("runtime", "Only a nodejs program can be planned offline.");
  const entry = findEntry(resolve(dirname(file), textAt(content, "main") ?? "."));
  return {
    name,
    entry: entry ?? fail("main", "There is no entry file here. If the program is compiled, build it first."),
    config: projectConfig(content.config, name),
    stackDirectory: resolve(dirname(file), textAt(content, "stackConfigDir") ?? "."),
    hasOnlyExamples: false,
  };
}
