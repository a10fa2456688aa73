import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT, writeTemporary } from "./files";

/** Node's flags for the command. There are none, unless `./child-processes` has added them. */
export const NODE_FLAGS: string[] = [];

/** Runs the compiled command with nothing on its PATH, so that it cannot lean on the Pulumi CLI or `az`. */
export function azureSlurm(args, { cwd = ROOT, env = {}, input = "" } = {}) {
  const command = [...NODE_FLAGS, join(ROOT, "dist/programs/cli/main.js"), ...args];
  const options = { cwd, input, env: { PATH: "", ...env }, encoding: "utf8" as const, maxBuffer: 2 ** 28 };
  const { status, stdout, stderr } = spawnSync(process.execPath, command, options);
  return { status, stdout, stderr };
}

/** Plans a stack file's text, and returns the JSON report with the exit status. */
export function planJson(text, ...more) {
  const { status, stdout } = azureSlurm([
    "plan",
    "--config-file",
    writeTemporary("stack.yaml", text),
    "--format",
    "json",
    ...more,
  ]);
  return { status, stdout, ...JSON.parse(stdout) };
}
