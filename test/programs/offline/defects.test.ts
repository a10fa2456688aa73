import assert from "node:assert/strict";
import { join } from "node:path";
// Compiled, because it starts a process that has no TypeScript.
import { runProgram } from "../../../dist/programs/offline/run-program";
import { ROOT, temporaryProject } from "../../support/files";

describe("a run of a program that ends badly", () => {
  const DECLARE = `new (require("@pulumi/pulumi").CustomResource)("t:m:Thing", "thing", {});`;
  const ENGINE = `require(${JSON.stringify(join(ROOT, "dist/programs/offline/recording-engine"))}).RecordingEngine`;

  function run(program, environment = {}) {
    const directory = temporaryProject({ "index.js": program });
    const context = { project: "theirs", stack: "dev", config: {}, secretKeys: [] };
    return runProgram({ entry: { file: join(directory, "index.js"), directory }, context, environment });
  }

  const DEFECTS = {
    "the engine crashes": [`${ENGINE}.prototype.registerResource = () => null.urn; ${DECLARE}`, /TypeError/],
    "the process is killed": [`process.kill(process.pid, "SIGKILL");`, /ended by SIGKILL/],
    "the process cannot start": ["", /could not start[^]*absent/, { NODE_OPTIONS: "--require ./absent" }],
  };
  for (const [subject, [program, message, environment]] of Object.entries(DEFECTS)) {
    it(`is no fault of the input if ${subject}`, () =>
      assert.rejects(run(program, environment), { name: "Error", message }));
  }

  it("is the input's fault if the program itself crashes, whatever it has told its parent", () =>
    assert.rejects(run(`process.send?.("ready"); null.name;`), { name: "InvalidInputError" }));
});
