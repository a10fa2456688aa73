import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../support/files";
import { recordPlatform } from "../../../support/record";
import { SMALL } from "../../../support/stacks";
import { judge, rulesIn } from "./support";

describe("the findings of a development stack", () => {
  let resources;
  before(async () => ({ resources } = await recordPlatform(SMALL)));
  const inDevelopment = (config, more = {}) => judge(config, { resources, profile: "development", ...more });
  const has = ({ findings }, rule) => rulesIn(findings).includes(rule);

  it("leave out what the profile goes without, and keep what it did not cause", () => {
    const { findings, leftOutByProfile } = inDevelopment({});
    assert.deepEqual(rulesIn(findings).sort(), ["aks-private-cluster", "clickhouse-operator-reach", "nfs-encrypted"]);
    const all = rulesIn(judge({}, { resources }).findings);
    assert.deepEqual(new Set([...rulesIn(findings), ...leftOutByProfile]), new Set(all));
  });

  it("list as left out only the rules that would have fired", () => {
    const isProtected = resources.map((resource) => ({ ...resource, protect: true }));
    assert.ok(!inDevelopment({}, { resources: isProtected }).leftOutByProfile.includes("data-protected"));
  });

  it("include a rule that the config names, and every rule if it sets `all`", () => {
    const named = inDevelopment({ "audit-logs": "advisory" });
    assert.deepEqual([has(named, "audit-logs"), has(named, "data-protected")], [true, false]);
    for (const all of ["mandatory", "advisory"]) {
      const judgement = inDevelopment({ all });
      assert.deepEqual([has(judgement, "data-protected"), judgement.leftOutByProfile], [true, undefined]);
    }
  });

  it("are complete while the running stack is in production", () => {
    assert.ok(has(inDevelopment({}, { changes: [], baselineProfile: "production" }), "data-protected"));
  });

  it("are complete for what the program declares beside the platform", () => {
    const type = "azure-native:storage:StorageAccount";
    const urn = `urn:pulumi:dev::hpc::${type}::own`;
    const own = { urn, type, name: "own", inputs: { sku: { name: "Standard_LRS" } }, dependencies: [] };
    const { findings } = inDevelopment({}, { resources: [...resources, own] });
    assert.deepEqual(
      findings.filter(({ rule }) => rule === "storage-redundancy").map(({ resource }) => resource),
      [urn],
    );
  });

  it("are the same under dev's policy config as Pulumi's, which knows no profile", () => {
    const config = JSON.parse(readFileSync(join(ROOT, "programs/environments/policy.dev.json"), "utf8"));
    assert.equal(inDevelopment(config).leftOutByProfile, undefined);
  });
});
