// Finds and loads a Node program as Pulumi does.
import { existsSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isRecord } from "../../components/util/collections";
import { textAt } from "./values";

export interface Entry {
  readonly file: string;
  /** Where it runs. */
  readonly folder: string;
}

const EXTENSIONS = [".js", ".ts", ".mjs", ".mts", ".cjs", ".cts"];

/** The entry for a project's `main`, which is a file, or a folder with a package.json or an index. */
export function findEntry(main: string): Entry | undefined {
  const isFolder = statSync(main, { throwIfNoEntry: false })?.isDirectory() ?? false;
  const named = isFolder ? resolve(main, packageEntry(main) ?? ".") : main;
  const candidates = [named, ...[named, join(named, "index")].flatMap((stem) => EXTENSIONS.map((end) => stem + end))];
  const file = candidates.find((path) => existsSync(path) && statSync(path).isFile());
  return file === undefined ? undefined : { file, folder: isFolder ? main : dirname(file) };
}

function packageEntry(folder: string): string | undefined {
  const { exports, main } = manifestIn(folder) ?? {};
  const root = isRecord(exports) ? exports["."] : exports;
  const conditional = ["default", "require", "import"].map((condition) => textAt(root, condition));
  return [root, ...conditional, main].find((path) => typeof path === "string");
}

function manifestIn(folder: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Record<string, unknown>;
  } catch {
    // One that is broken, Node reports as it loads the program.
    return undefined;
  }
}

function isInModulePackage(folder: string): boolean {
  const manifest = manifestIn(folder);
  return manifest ? manifest.type === "module" : folder !== dirname(folder) && isInModulePackage(dirname(folder));
}

/** Returns the program's outputs: its exports, or what its one exported function returns. No type is checked. */
export async function loadEntry(file: string): Promise<unknown> {
  const isModule = /\.m[jt]s$/.test(file) || (!/\.c[jt]s$/.test(file) && isInModulePackage(dirname(file)));
  if (file.endsWith("ts")) {
    (await import("tsx/cjs/api")).register();
    if (isModule) (await import("tsx/esm/api")).register();
  }
  const exported: unknown = isModule ? await importOutputs(file) : createRequire(__filename)(file);
  return typeof exported === "function" ? (exported as () => unknown)() : exported;
}

async function importOutputs(file: string): Promise<unknown> {
  const namespace = (await import(pathToFileURL(file).href)) as Record<string, unknown>;
  return namespace.default ?? { ...namespace };
}
