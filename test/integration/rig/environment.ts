import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { ROOT } from "../../support/files";
import { upstreamFolder } from "./upstream/folder";

export const TOOLS = join(ROOT, ".tools");
const TOOL_FOLDERS = [
  "bin",
  "debian/usr/sbin",
  "rig/kubernetes/bin",
  "rig/dns/bin",
  "rig/debian/usr/bin",
  "rig/debian/usr/sbin",
];

/** What `.ci/install-tools` installs comes first, unless a folder is named to go before it. */
export const TOOL_PATH = [
  ...(process.env.PULUMI_DIR ? [resolve(process.env.PULUMI_DIR)] : []),
  ...TOOL_FOLDERS.map((folder) => join(TOOLS, folder)),
  process.env.PATH,
  "/lib/systemd/system-generators",
].join(delimiter);

export function findTool(name) {
  return TOOL_PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** A missing program fails the test; it never skips it. */
export function tool(name) {
  const path = findTool(name);
  if (!path) throw new Error(`${name} is not installed. Run .ci/install-tools.`);
  return path;
}

export function setting(name) {
  if (!process.env[name]) throw new Error(`Set ${name}; see docs/contributors/testing.md.`);
  return process.env[name];
}

/** A path among the operators' CRDs and chart values and Azure's API contract, which are not part of this repository. */
export function upstream(path) {
  const folder = upstreamFolder(ROOT, process.env).path;
  if (!existsSync(folder)) throw new Error(`${folder} is missing. Run .ci/fetch-upstream.`);
  return join(folder, path);
}
