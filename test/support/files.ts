import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const ROOT = join(__dirname, "../..");

/** Holds the temporary files of one test run. The workers of a parallel run share it, through `./workers`. */
export const RUN_FOLDER = process.env.TEST_RUN_FOLDER ?? createRunFolder();

function createRunFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "azure-slurm-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A new folder holding the given files. It is removed when the tests end. */
export function temporaryFolder(files = {}) {
  const folder = mkdtempSync(join(RUN_FOLDER, "t"));
  for (const [name, content] of Object.entries<string | Buffer>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A temporary folder whose code can import this repository's dependencies. */
export function temporaryProject(files = {}) {
  const folder = temporaryFolder(files);
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"));
  return folder;
}

export function writeTemporary(name, content) {
  return join(temporaryFolder({ [name]: content }), name);
}
