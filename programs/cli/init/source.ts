// Where a team's package.json gets this package from.
import npa from "npm-package-arg";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { isWithin, portableRelative } from "../../../components/util/files/directories";
import { describeSystemError } from "../../../components/util/files/read-file";
import { invalidOption } from "../../offline/invalid-option";
import { PACKAGE_NAME, packagedManifest } from "./layout";
import { packThisPackage } from "./tarball";

export interface Source {
  /** As package.json has it. */
  readonly spec: string;
  /** The same for two specs that name the same thing. */
  readonly target: string;
  /** Who can install it. No public registry has this package, and a workflow has no path outside the repository. */
  readonly reach: "anywhere" | "own registry" | "this machine";
  /** A tarball from outside the repository, which is copied into it. */
  readonly vendored?: { readonly file: string; readonly content: Buffer };
}

const URL_WITH_CREDENTIALS = /^(git\+)?https?:\/\/[^/]*@/i;

/** The default. A version would not do, because npm would install whatever a public registry has under this name. */
export async function thisPackage(): Promise<Source> {
  return vendoredSource(`${PACKAGE_NAME}-${packagedManifest().version}.tgz`, await packThisPackage());
}

/** Reads `--source`. A path in it is relative to the working directory, and in the result to the repository. */
export function readSource(option: string, directory: string): Source {
  const text = option.trim();
  const refuse = (message: string): never => {
    throw invalidOption("--source", text, message);
  };
  if (URL_WITH_CREDENTIALS.test(text)) {
    refuse("This URL would be committed with its credentials. Leave them out, and give them to git or npm.");
  }
  const parsed =
    parseSpec(asSpec(text), process.cwd()) ??
    refuse("npm cannot install from this. Give a tarball, a git URL or a version.");
  if (!isLocal(parsed)) return sourceOf(parsed, directory);

  const path = parsed.fetchSpec ?? "";
  try {
    if (parsed.type === "directory") statSync(join(path, "package.json"));
    const content = parsed.type === "file" ? readFileSync(path) : undefined;
    if (content === undefined || isWithin(directory, path)) return sourceOf(parsed, directory);
    return { ...vendoredSource(basename(path), content), target: path };
  } catch (error) {
    return refuse(`There is no package at ${path}. ${describeSystemError(error)}`);
  }
}

/** The source that a package.json in the directory already names. It is undefined if npm could not read it. */
export function declaredSource(spec: string, directory: string): Source | undefined {
  const parsed = parseSpec(spec, directory);
  return parsed && sourceOf(parsed, directory);
}

function vendoredSource(name: string, content: Buffer): Source {
  const file = `vendor/${name}`;
  return { spec: `file:${file}`, target: file, reach: "anywhere", vendored: { file, content } };
}

/** What package.json needs for something that was typed as for `npm install`. */
function asSpec(text: string): string {
  // npm would take `clone` for a tag in the registry, and `src/clone` for a repository on GitHub.
  if (text !== "" && existsSync(join(text, "package.json"))) return `file:${text}`;
  if (text === PACKAGE_NAME) return packagedManifest().version;
  if (text.startsWith(`${PACKAGE_NAME}@`)) return text.slice(PACKAGE_NAME.length + 1);
  return text.startsWith("@") ? `npm:${text}` : text;
}

function parseSpec(spec: string, relativeTo: string): npa.Result | undefined {
  try {
    return spec === "" ? undefined : npa.resolve(PACKAGE_NAME, spec, relativeTo);
  } catch {
    return undefined;
  }
}

function isLocal({ type }: npa.Result): boolean {
  return type === "file" || type === "directory";
}

function sourceOf(parsed: npa.Result, directory: string): Source {
  const { rawSpec, saveSpec, fetchSpec, registry, type } = parsed;
  if (!isLocal(parsed)) {
    const reach = registry && type !== "alias" ? "own registry" : "anywhere";
    return { spec: rawSpec, target: saveSpec ?? rawSpec, reach };
  }
  const path = fetchSpec ?? "";
  const spec = `file:${portableRelative(directory, path)}`;
  return { spec, target: path, reach: isWithin(directory, path) ? "anywhere" : "this machine" };
}
