import { existsSync, readdirSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { ancestorsOf, isDirectory } from "../../components/util/files/directories";
import { invalid, InvalidInputError } from "../../components/validation/errors";
import { PROJECT_FILES, stackDirectoryOf } from "../platform/project-layout";
import { findEntry, type Entry } from "./entry";
import { invalidOption } from "./invalid-option";
import { readPulumiYaml } from "./pulumi-yaml";
import { projectConfig } from "./stack-file";
import { textAt } from "./values";

/** What a Pulumi.yaml says. */
export interface ProjectFile {
  readonly file: string;
  readonly name: string;
  readonly runtime?: string;
  /** The program's file or directory. */
  readonly main: string;
  /** The config that it gives every stack. */
  readonly config: Record<string, string>;
  /** The directory of its stack files. */
  readonly stackDirectory: string;
}

export interface Project extends ProjectFile {
  readonly entry: Entry;
  /** Whether the packaged program stands in, because the user has no Pulumi.yaml. */
  readonly isPackaged: boolean;
}

/** The directory of this package, whose Pulumi.yaml is the platform program's. */
export const PACKAGE_ROOT = dirname(require.resolve("azure-slurm/package.json"));

/**
 * The project of a directory, which Pulumi also looks for in the directories above. Stack files that belong to no
 * project are planned with the packaged program.
 */
export function findProject(directory: string): Project | undefined {
  if (!isDirectory(directory)) {
    throw invalidOption("--cwd", directory, "There is no such directory. Check the path.");
  }
  const file = ancestorsOf(directory)
    .flatMap((ancestor) => PROJECT_FILES.map((name) => join(ancestor, name)))
    .find(existsSync);
  const found = file === undefined ? undefined : readProjectFile(file);
  const ownsDirectory = found && [dirname(found.file), found.stackDirectory].includes(directory);
  if (!ownsDirectory && stackFilesIn(directory).length > 0) return { ...packagedProject(), stackDirectory: directory };
  return found && withEntry(found);
}

/** The platform program, with the package's example stacks. */
export function packagedProject(): Project {
  return { ...withEntry(readProjectFile(join(PACKAGE_ROOT, "Pulumi.yaml"))), isPackaged: true };
}

export function readProjectFile(file: string): ProjectFile {
  const { content } = readPulumiYaml(file);
  const name = textAt(content, "name");
  if (name === undefined) throw projectError(file, "name", content.name, "The project needs a name.");
  return {
    file,
    name,
    runtime: textAt(content, "runtime") ?? textAt(content, "runtime.name"),
    main: resolve(dirname(file), textAt(content, "main") ?? "."),
    config: projectConfig(content.config, name),
    stackDirectory: resolve(dirname(file), stackDirectoryOf(content)),
  };
}

/** Throws unless the project has a program that can be planned. */
export function withEntry(project: ProjectFile): Project {
  const { file, runtime, main } = project;
  if (runtime !== "nodejs")
    throw projectError(file, "runtime", runtime, "Only a nodejs program can be planned offline.");
  const entry = findEntry(main);
  if (entry) return { ...project, entry, isPackaged: false };
  throw projectError(file, "main", main, "There is no entry file here. If the program is compiled, build it first.");
}

function projectError(file: string, key: string, value: unknown, message: string): InvalidInputError {
  return new InvalidInputError(file, [invalid([key], value, message)]);
}

export interface NamedStackFile {
  readonly stack: string;
  readonly file: string;
}

/** The stack that a file of this name configures. `Pulumi.<stack>.deploy.yaml` holds Pulumi Deployments' settings. */
export function stackNamedBy(fileName: string): string | undefined {
  return /^Pulumi\.(.+)(?<!\.deploy)\.(yaml|yml|json)$/.exec(fileName)?.[1];
}

/** The stack files of a project. One stack may have two, of which the one that Pulumi reads comes first. */
export function stackFilesOf(project: ProjectFile): NamedStackFile[] {
  const found = stackFilesIn(project.stackDirectory, extname(project.file));
  const isRead = ({ file }: NamedStackFile): number => Number(isReadByPulumi(project, file));
  return found.sort((a, b) => isRead(b) - isRead(a));
}

/** Pulumi reads a stack file only if it has the extension of the project file. */
export function isReadByPulumi(project: ProjectFile, stackFile: string): boolean {
  return extname(stackFile) === extname(project.file);
}

/** In a YAML project, a JSON file with a stack's name is something else, such as an export of its state. */
function stackFilesIn(directory: string, projectExtension = ".yaml"): NamedStackFile[] {
  const names = isDirectory(directory) ? readdirSync(directory).sort() : [];
  return names
    .filter((name) => !name.endsWith(".json") || projectExtension === ".json")
    .flatMap((name) => {
      const stack = stackNamedBy(name);
      return stack === undefined ? [] : [{ stack, file: join(directory, name) }];
    });
}
