import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { azureSlurm, planJson } from "../../support/cli";
import { writeTemporary } from "../../support/files";
import { SMALL, stackText } from "../../support/stacks";

const PRODUCTION = { ...SMALL, profile: "production" };
const FEWER_NODES = { nodeSets: { cpu: { ...SMALL.nodeSets.cpu, nodes: 2 } } };
const SMALLER_HOME = { ...SMALL, shares: { home: { sizeGiB: 100 } } };

describe("azure-slurm plan --against a saved plan", () => {
  let development, production;
  const save = (args) => writeTemporary("plan.json", planJson(stackText(args)).stdout);
  const withConfig = (config) => ["--policy-config", writeTemporary("policy.json", JSON.stringify(config))];
  before(() => {
    development = save(SMALL);
    production = save(PRODUCTION);
  });

  it("finds no change where there is none, although the secrets are masked", () => {
    const { status, changes } = planJson(stackText(SMALL), "--against", development);
    assert.deepEqual([status, changes], [0, []]);
  });

  it("allows an interruption in development, and blocks it in production", () => {
    const outcomes = [
      [SMALL, development],
      [PRODUCTION, production],
    ].map(([args, saved]) => {
      const { status, changes } = planJson(stackText({ ...args, ...FEWER_NODES }), "--against", saved);
      return [
        status,
        ...changes.filter(({ impact }) => impact !== "safe").map(({ impact, blocked }) => `${impact} ${blocked}`),
      ];
    });
    assert.deepEqual(outcomes, [
      [0, "interrupts false", "interrupts false"],
      [1, "interrupts true", "interrupts true"],
    ]);
  });

  it("blocks a refused change everywhere, with its values, reason and fix", () => {
    const { status, stdout } = azureSlurm([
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

  it("is unblocked only by a waiver that has not expired", () => {
    const waived = (expires) => ({
      "change-refused": {
        enforcementLevel: "mandatory",
        waivers: [{ resource: "platform-storage-home", reason: "It is nearly empty.", expires }],
      },
    });
    const statuses = [waived("2999-01-01"), waived("2020-01-01"), { all: "disabled" }].map(
      (config) => planJson(stackText(SMALLER_HOME), "--against", development, ...withConfig(config)).status,
    );
    assert.deepEqual(statuses, [0, 1, 1]);
  });

  it("answers a plan of the wrong shape with status 2 and no stack trace", () => {
    const damaged = readFileSync(development, "utf8").replaceAll('"aliases": []', '"aliases": null');
    const { status, stderr } = azureSlurm(["plan", "--against", writeTemporary("plan.json", damaged)]);
    assert.equal(status, 2);
    assert.match(stderr, /resources\.\d+\.aliases: Expected a list/);
    assert.doesNotMatch(stderr, /\n\s+at /);
  });

  it("refuses a plan from a later release, and one that is truncated", () => {
    const messages = ['{"formatVersion":2,"resources":[]}', '{"formatVersion":1,"resources":[{"urn":'].map(
      (text) => planJson(stackText(SMALL), "--against", writeTemporary("plan.json", text)).errors[0].message,
    );
    assert.match(messages.join("\n"), /later release[^]*not valid JSON/);
  });
});
