import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { writeTemporary } from "../../support/files";
import { azureSlurmInProcess, planInProcess } from "../../support/in-process";
import { SMALL, stackText } from "../../support/stacks";

const PRODUCTION = { ...SMALL, profile: "production" };
const FEWER_NODES = { nodeSets: { cpu: { ...SMALL.nodeSets.cpu, nodes: 2 } } };
const SMALLER_HOME = { ...SMALL, shares: { home: { sizeGiB: 100 } } };

describe("azure-slurm plan --against a saved plan", () => {
  let development, production;
  const save = async (args) => writeTemporary("plan.json", (await planInProcess(stackText(args))).stdout);
  const withConfig = (config) => ["--policy-config", writeTemporary("policy.json", JSON.stringify(config))];
  before(async () => {
    development = await save(SMALL);
    production = await save(PRODUCTION);
  });

  it("finds no change where there is none, although the secrets are masked", async () => {
    const { status, changes } = await planInProcess(stackText(SMALL), "--against", development);
    assert.deepEqual([status, changes], [0, []]);
  });

  it("allows an interruption in development, and blocks it in production", async () => {
    const outcomeOf = async (args, saved) => {
      const { status, changes } = await planInProcess(stackText({ ...args, ...FEWER_NODES }), "--against", saved);
      return [
        status,
        ...changes.filter(({ impact }) => impact !== "safe").map(({ impact, blocked }) => `${impact} ${blocked}`),
      ];
    };
    assert.deepEqual(await outcomeOf(SMALL, development), [0, "interrupts false", "interrupts false"]);
    assert.deepEqual(await outcomeOf(PRODUCTION, production), [1, "interrupts true", "interrupts true"]);
  });

  it("blocks a refused change everywhere, with its values, reason and fix", async () => {
    const { status, stdout } = await azureSlurmInProcess([
      "plan",
      "--config-file",
      writeTemporary("stack.yaml", stackText(SMALLER_HOME)),
      "--against",
      development,
    ]);
    assert.equal(status, 1);
    assert.match(
      stdout,
      /refused \(blocked\): update FileShare platform-storage-home, shareQuota: 256 -> 100\n {4}Azure cannot shrink /,
    );
    assert.match(stdout, /"change-refused": \{/);
  });

  it("is unblocked only by a waiver that has not expired", async () => {
    const waived = (expires) => ({
      "change-refused": {
        enforcementLevel: "mandatory",
        waivers: [{ resource: "platform-storage-home", reason: "It is nearly empty.", expires }],
      },
    });
    const statusWith = async (config) =>
      (await planInProcess(stackText(SMALLER_HOME), "--against", development, ...withConfig(config))).status;
    assert.equal(await statusWith(waived("2999-01-01")), 0);
    assert.equal(await statusWith(waived("2020-01-01")), 1);
    assert.equal(await statusWith({ all: "disabled" }), 1);
  });

  it("answers a plan of the wrong shape with status 2 and no stack trace", async () => {
    const damaged = readFileSync(development, "utf8").replaceAll('"aliases": []', '"aliases": null');
    const { status, stderr } = await azureSlurmInProcess(["plan", "--against", writeTemporary("plan.json", damaged)]);
    assert.equal(status, 2);
    assert.match(stderr, /resources\.\d+\.aliases: Expected a list/);
    assert.doesNotMatch(stderr, /\n\s+at /);
  });

  it("refuses a plan from a later release, and one that is truncated", async () => {
    const messageFor = async (text) =>
      (await planInProcess(stackText(SMALL), "--against", writeTemporary("plan.json", text))).errors[0].message;
    assert.match(await messageFor('{"formatVersion":2,"resources":[]}'), /later release/);
    assert.match(await messageFor('{"formatVersion":1,"resources":[{"urn":'), /not valid JSON/);
  });
});
