import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { compareText } from "../../../components/util/collections";
import { evaluate } from "../../../policies/engine/evaluate";
import { Inventory } from "../../../policies/engine/inventory";
import type { Resource } from "../../../policies/engine/resource";
import { allRules } from "../../../policies/packs";
import { describeSystemError, readTextFile } from "../../offline/text-file";
import { UnreadableError } from "../../offline/unreadable";
import { MANIFEST_LIMITS, readManifests, type Manifest } from "./manifests";
import { readPolicyConfig } from "../policy/config";
import { asFinding, byWaiver } from "../policy/findings";
import { FORMAT_VERSION, type Report } from "../report";

const STANDARD_INPUT = "-";
const MANIFEST_FILE = /\.(ya?ml|json)$/i;

type Errors = Report["errors"];

/** Applies the rules to Kubernetes manifests, all of them together. */
export function lint(paths: readonly string[], options: { policyConfig?: string }): Report {
  const config = readPolicyConfig(options.policyConfig);
  const errors: Errors = [];
  const named = paths.flatMap((path) => filesAt(path, errors));
  const files = [...new Map(named.map((file) => [resolve(file), file])).values()];
  const origins = new Map<Resource, { file: string; manifest: Manifest }>();
  for (const file of files) {
    for (const manifest of manifestsIn(file, errors)) origins.set(manifest.resource, { file, manifest });
  }

  const findings = evaluate(allRules, new Inventory([...origins.keys()]), config)
    .map((judgement) => {
      const origin = origins.get(judgement.resource);
      return { ...asFinding(judgement), file: origin?.file ?? "", line: origin?.manifest.lineOf(judgement.path) ?? 1 };
    })
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line);
  return {
    formatVersion: FORMAT_VERSION,
    errors,
    ...byWaiver(findings),
    checked: { files: files.length, objects: origins.size },
  };
}

function unreadable(file: string, message: string, line?: number): Errors[number] {
  return { path: file, value: null, message: line === undefined ? message : `Line ${line}: ${message}`, file, line };
}

function filesAt(path: string, errors: Errors): string[] {
  if (path === STANDARD_INPUT || !isDirectory(path)) return [path];
  const files = filesIn(path, errors);
  if (files.length === 0) {
    errors.push(unreadable(path, "This directory holds no .yaml, .yml or .json file. Check the path."));
  }
  return files;
}

function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it as a file will say why.
    return false;
  }
}

/** Skips hidden directories, node_modules, and symbolic links to directories, which could form a cycle. */
function filesIn(directory: string, errors: Errors): string[] {
  try {
    return readdirSync(directory, { withFileTypes: true })
      .sort((a, b) => compareText(a.name, b.name))
      .flatMap((entry) => {
        const path = join(directory, entry.name);
        if (entry.isDirectory()) {
          return entry.name.startsWith(".") || entry.name === "node_modules" ? [] : filesIn(path, errors);
        }
        return MANIFEST_FILE.test(entry.name) && (entry.isFile() || entry.isSymbolicLink()) ? [path] : [];
      });
  } catch (error) {
    errors.push(unreadable(directory, describeSystemError(error)));
    return [];
  }
}

function manifestsIn(file: string, errors: Errors): Manifest[] {
  try {
    const text = readTextFile(file === STANDARD_INPUT ? 0 : file, MANIFEST_LIMITS.bytes);
    // A `helm template` that failed leaves its pipe empty, and that must not pass for a clean result.
    if (file === STANDARD_INPUT && text.trim() === "") throw new UnreadableError("Standard input is empty.");
    const result = readManifests(text);
    for (const { line, message } of result.unreadable) errors.push(unreadable(file, message, line));
    return result.manifests;
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    errors.push(unreadable(file, error.message));
    return [];
  }
}
