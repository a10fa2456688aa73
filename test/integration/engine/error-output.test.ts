import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SMALL, SSSD_CONFIG, stackText } from "../../support/stacks";
import { openStack } from "../rig/engine";

const STACK_FRAME = /\n\s+at /;

describe("invalid input under the real engine", () => {
  let stack;
  before(async () => {
    stack = await openStack("team");
    const file = join(stack.root, "programs/environments/Pulumi.team.yaml");
    writeFileSync(file, readFileSync(file, "utf8") + stackText({ ...SMALL, name: "Lab" }));
  });

  it("is a list of errors alone, which tells an encrypted credential from a plain one", async () => {
    await stack.pulumi("config", "set", "--secret", "nodeSet", "not-for-the-log");
    await stack.pulumi("config", "set", "--plaintext", "--path", "sssd.config", SSSD_CONFIG);
    const plain = await stack.attempt("preview");
    assert.match(plain.output, /error: The stack "team" has 3 errors:[^]*must not hold this as plain text/);
    assert.doesNotMatch(plain.output, /not-for-the-log/);
    assert.doesNotMatch(plain.output, STACK_FRAME);

    await stack.pulumi("config", "set", "--secret", "--path", "sssd.config", SSSD_CONFIG);
    assert.match((await stack.attempt("preview")).output, /error: The stack "team" has 2 errors:/);
  });

  it("is shown once and without a stack trace when a component throws it", async () => {
    const project = join(stack.root, "Pulumi.yaml");
    writeFileSync(project, readFileSync(project, "utf8").replace(/^main: .*/m, "main: theirs.js"));
    const args = JSON.stringify({ ...SMALL, name: "Lab" });
    writeFileSync(join(stack.root, "theirs.js"), `new (require("azure-slurm").SlurmPlatform)("platform", ${args});`);
    const { status, output } = await stack.attempt("preview");
    assert.notEqual(status, 0);
    assert.equal(output.match(/Lab/g).length, 1, output);
    assert.doesNotMatch(output, STACK_FRAME);
  });
});
