import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../support/files";
import { CTRL_C, CTRL_D, onTerminal } from "../rig/terminal";

// With a source, which saves packing the package each time.
const INIT = ["init", "--source", "1.0.0"];

describe("init on a terminal", () => {
  it("asks until it has a valid name and region", async () => {
    const cwd = temporaryFolder();
    const terminal = onTerminal(INIT, { cwd });
    for (const [question, answer] of [
      ["Name of the clusters", "My Lab"],
      ["This is not a valid name", " physics "],
      ["Azure region", "westeurop"],
      ['Did you mean "westeurope"?', "West Europe"],
    ]) {
      await terminal.shows(question);
      terminal.type(`${answer}\r`);
    }
    assert.equal((await terminal.ended).status, 0);
    assert.match(readFileSync(join(cwd, "Pulumi.prod.yaml"), "utf8"), /location: westeurope\n.*name: physics-prod\n/);
  });

  for (const [name, key, expected] of [
    ["Ctrl-C", CTRL_C, 130],
    ["Ctrl-D", CTRL_D, 2],
  ]) {
    it(`asks only for what is missing, and writes nothing after ${name}`, async () => {
      const cwd = temporaryFolder();
      const terminal = onTerminal([...INIT, "--name", "physics"], { cwd });
      await terminal.shows("Azure region");
      terminal.type(key);
      const { status, text } = await terminal.ended;
      assert.deepEqual([status, readdirSync(cwd)], [expected, []], text);
      assert.doesNotMatch(text, /Name of the clusters|Internal error/);
    });
  }

  it("does not ask when its input is not the terminal, and names the missing flags", async () => {
    const { status, text } = await onTerminal(INIT, { cwd: temporaryFolder(), redirection: "</dev/null" }).ended;
    assert.equal(status, 2);
    assert.match(text, /^The command has 2 errors:\s+--name\s.*--location\s/s);
  });
});
