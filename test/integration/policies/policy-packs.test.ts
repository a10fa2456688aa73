import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SMALL } from "../../support/stacks";
import { openStack } from "../rig/engine";
import { findingsOfEngine, findingsOfPlan, offlinePlan } from "../rig/findings";
import { startKubernetes } from "../rig/kubernetes";

const mandatoryRules = (findings) =>
  findings.filter((line) => line.startsWith("mandatory")).map((line) => line.split(" ")[1]);

describe("the policy packs under the real engine", () => {
  let kubernetes, stack;
  const useFaults = (faults) => stack.pulumi("config", "set", "faults", faults);
  const useConfig = (config) => {
    writeFileSync(join(stack.root, "programs/environments/policy.faulty.json"), JSON.stringify(config));
    return stack.withPacks("policy.faulty.json");
  };

  before(async () => {
    kubernetes = await startKubernetes();
    stack = await openStack("faulty", kubernetes.access);
    const project = join(stack.root, "Pulumi.yaml");
    copyFileSync(join(__dirname, "faulty-program.cjs"), join(stack.root, "faulty.js"));
    writeFileSync(project, readFileSync(project, "utf8").replace(/^main: .*/m, "main: faulty.js"));
    await stack.pulumi("config", "set", "--plaintext", "platform", JSON.stringify(SMALL));
  });
  after(() => kubernetes?.stop());

  it("fail a first preview for a bad resource of each pack, with the plan's findings", async () => {
    await useFaults("storage,security,reliability");
    const { status, findings } = await findingsOfEngine(stack, "preview", ...stack.withPacks());
    assert.notEqual(status, 0);
    assert.deepEqual(mandatoryRules(findings), ["aks-local-accounts", "slurm-user-namespaces", "sql-cleanup-policy"]);
    assert.deepEqual(findings, findingsOfPlan(offlinePlan(stack, "faulty")));
  });

  it("fail a first preview, which has no Kubernetes outputs, for a fault across objects", async () => {
    await useFaults("across");
    const { status, findings } = await findingsOfEngine(stack, "preview", ...stack.withPacks());
    assert.notEqual(status, 0);
    assert.deepEqual(mandatoryRules(findings), ["database-on-file-share", "database-on-file-share"]);
    assert.deepEqual(findings, findingsOfPlan(offlinePlan(stack, "faulty")));
  });

  it("read levels and waivers as the plan does", async () => {
    await useFaults("storage,security,reliability");
    const waiver = (resource, expires, change = {}) => ({
      enforcementLevel: "mandatory",
      waivers: [{ resource, ...change, reason: "Accepted for this test.", expires }],
    });
    const packs = useConfig({
      all: "disabled",
      "slurm-user-namespaces": "advisory",
      "aks-local-accounts": waiver("platform-aks", "2999-01-01"),
      "sql-cleanup-policy": waiver("platform-accounting", "2020-01-01"),
      "change-interrupts": waiver("platform-aks-cpu", "2999-01-01"),
      "change-unclassified": waiver("own", "2999-01-01", { action: "update", path: "size", old: null, new: [1] }),
      placeholder: waiver("admins.0.id", "2999-01-01"),
      "unused-waiver": "disabled",
    });
    const { findings } = await findingsOfEngine(stack, "preview", ...packs);
    assert.deepEqual(
      findings.map((line) => line.split(" ", 2).join(" ")),
      ["advisory slurm-user-namespaces", "mandatory sql-cleanup-policy"],
    );
    assert.deepEqual(findings, findingsOfPlan(offlinePlan(stack, "faulty")));
  });

  it("refuse a waiver without a reason", async () => {
    const { status, output } = await stack.attempt(
      "preview",
      ...useConfig({
        "aks-local-accounts": { enforcementLevel: "mandatory", waivers: [{ resource: "a", expires: "2999-01-01" }] },
      }),
    );
    assert.notEqual(status, 0);
    assert.match(output, /reason is required/);
  });

  it("refuse an entry without a level", async () => {
    const waivers = [{ resource: "a", reason: "Accepted for this test.", expires: "2999-01-01" }];
    const { status, output } = await stack.attempt("preview", ...useConfig({ "change-refused": { waivers } }));
    assert.notEqual(status, 0);
    assert.match(output, /invalid enforcement level ""/);
  });

  for (const [pack, fault, rule] of [
    ["security", '"disableLocalAccounts":false', "aks-local-accounts"],
    ["storage", '"cleanupPolicy":"Delete"', "sql-cleanup-policy"],
    ["reliability", '"enableHostUserNamespace":false', "slurm-user-namespaces"],
  ]) {
    it(`stop an update before it deploys what the ${pack} pack forbids`, async () => {
      await useFaults(pack);
      const itsPack = stack.withPacks(undefined, [pack]);
      const { status, findings } = await findingsOfEngine(stack, "up", "--yes", "--skip-preview", ...itsPack);
      assert.notEqual(status, 0);
      assert.deepEqual(
        [mandatoryRules(findings), JSON.stringify(await stack.resources()).includes(fault)],
        [[rule], false],
      );
    });
  }

  it("mend what they can at the level remediate", async () => {
    await useFaults("reliability,remediable");
    await stack.pulumi(
      "up",
      "--yes",
      "--skip-preview",
      ...useConfig({ "slurm-user-namespaces": "remediate", "clickhouse-reclaim-policy": "remediate" }),
    );
    const [nodeSet] = await kubernetes.client.list("slurm.nebius.ai/v1alpha1", "NodeSet");
    const [installation] = await kubernetes.client.list("clickhouse.altinity.com/v1", "ClickHouseInstallation");
    assert.deepEqual(
      [nodeSet.spec.enableHostUserNamespace, installation.spec.defaults.storageManagement.reclaimPolicy],
      [true, "Retain"],
    );
    assert.deepEqual(mandatoryRules(findingsOfPlan(offlinePlan(stack, "faulty"))), []);
  });
});
