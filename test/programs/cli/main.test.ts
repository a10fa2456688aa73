import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { azureSlurm } from "../../support/cli";
import { ROOT, temporaryFolder, writeTemporary } from "../../support/files";
import { azureSlurmInProcess } from "../../support/in-process";

const NAMESPACE = "{ apiVersion: v1, kind: Namespace, metadata: { name: a } }";

/** Runs `lint` after some code that breaks it. */
function lintAfter(code, ...more) {
  const env = { NODE_OPTIONS: `--require ${writeTemporary("defect.cjs", code)}` };
  return azureSlurm(["lint", "-", ...more], { env, input: NAMESPACE });
}

describe("the command", () => {
  it("prints its version", () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    const { status, stdout } = azureSlurm(["--version"]);
    assert.deepEqual([status, stdout], [0, `${version}\n`]);
  });

  it("exits 3 with a report when its own code throws", () => {
    const engine = JSON.stringify(join(ROOT, "dist/policies/engine/evaluate"));
    const defect = `require(${engine}).evaluate = () => { throw new TypeError("a defect"); };`;
    const { status, stdout } = lintAfter(defect, "--format", "json");
    const { internalError, errors } = JSON.parse(stdout);
    assert.deepEqual([status, internalError], [3, true]);
    assert.match(errors[0].message, /^TypeError: a defect/);
  });

  it("exits 3 when a promise is rejected out of its sight", () => {
    const { status, stderr } = lintAfter(`setImmediate(() => Promise.reject(new Error("stray")));`);
    assert.equal(status, 3);
    assert.match(stderr, /Internal error.*stray/s);
  });

  it("names its files when it refuses them", async () => {
    const cwd = temporaryFolder({ "Pulumi.qa.yaml": "config: {}", "policy.qa.json": "[" });
    const { source } = JSON.parse((await azureSlurmInProcess(["plan", "--format", "json"], { cwd })).stdout);
    assert.deepEqual(source, { stackFile: "Pulumi.qa.yaml", policyConfig: "policy.qa.json" });
    assert.match((await azureSlurmInProcess(["plan"], { cwd })).stderr, /Pulumi\.qa\.yaml.*policy\.qa\.json/s);
  });
});
