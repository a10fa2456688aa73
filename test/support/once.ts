import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { RUN_FOLDER } from "./files";

/**
 * Computes plain data once for all the workers of a test run, and gives each caller a copy of its own. The key must
 * hold everything that the result depends on, apart from the code. Nothing is kept for the next run.
 */
export async function oncePerRun(key, compute) {
  const file = join(RUN_FOLDER, createHash("sha256").update(JSON.stringify(key)).digest("hex"));
  if (!existsSync(file)) {
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, serialize(await compute()));
    renameSync(draft, file);
  }
  return deserialize(readFileSync(file));
}
