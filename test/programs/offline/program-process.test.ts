import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
// Compiled, because it starts a process that has no TypeScript.
import { ProgramProcess } from "../../../dist/programs/offline/program-process";
import { runProgram } from "../../../dist/programs/offline/run-program";
import { ROOT, temporaryProject } from "../../support/files";

describe("a process that is started before its job is known", () => {
  it("runs the program in the job's directory and environment", async () => {
    const startedProcess = new ProgramProcess();
    const directory = temporaryProject({
      "index.js": "module.exports = { directory: process.cwd(), colour: process.env.COLOUR };",
    });
    const { outputs } = await runProgram({
      entry: { file: join(directory, "index.js"), directory },
      context: { project: "theirs", stack: "dev", config: {}, secretKeys: [] },
      environment: { COLOUR: "green" },
      startedProcess,
    });
    assert.deepEqual(outputs, { directory, colour: "green" });
  });

  it("lets a command end that never gives it a job", () => {
    const module = JSON.stringify(join(ROOT, "dist/programs/offline/program-process"));
    const command = join(
      temporaryProject({ "command.js": `new (require(${module}).ProgramProcess)();` }),
      "command.js",
    );
    // The limit only keeps a failure from hanging.
    assert.equal(spawnSync(process.execPath, [command], { timeout: 120_000 }).status, 0);
  });
});
