import assert from "node:assert/strict";
import * as library from "../../../components";
import { revealSecrets } from "../../../programs/offline/values";
import { errorsOf, pathsOf, warnedAt } from "../../support/errors";
import { record } from "../../support/record";
import { ADMIN, OWN } from "../../support/stacks";

const scope = { name: "team", resourceGroupName: "team", location: "westus3" };
const endpoint = { subnetId: "subnet", dnsZoneId: "zone" };
const vault = { vaultName: "kv-team", resourceGroupName: "keys" };

const REQUIRED_ARGS = {
  AksCluster: { ...scope, admins: [ADMIN], subnetId: "subnet" },
  AksPools: { clusterId: OWN.cluster, location: "westus3", version: "1.36", subnetId: "subnet" },
  Alerts: scope,
  BackupStorage: { ...scope, endpoint, oidcIssuerUrl: "https://issuer.invalid/", containers: {} },
  CredentialVault: { ...scope, endpoint },
  CycleCloudServer: { ...scope, subnetId: "subnet", vault, lockerEndpoint: endpoint },
  Diagnostics: { workspaceId: "workspace", sources: {} },
  LogWorkspace: scope,
};

const create = (component, changes) => new library[component]("alone", { ...REQUIRED_ARGS[component], ...changes });
const recordAlone = (component, changes) => record(() => void create(component, changes));
const errorsFor = (component, changes) => errorsOf(() => create(component, changes));

describe("an Azure component that is used alone", () => {
  for (const [component, args] of Object.entries(REQUIRED_ARGS)) {
    it(`${component} reports an unknown key and every missing argument at once`, () => {
      const errors = errorsOf(() => new library[component]("alone", { colour: "blue" }));
      const required = Object.keys(args).filter((key) => !(component === "CredentialVault" && key === "endpoint"));
      assert.deepEqual(
        ["colour", ...required].filter((key) => !pathsOf(errors).includes(key)),
        [],
      );
    });
  }

  const infiniband = { workerPools: { mpi: { vmSize: "Standard_HB176rs_v4", maxNodes: 200 } } };
  for (const [component, changes, rule, path] of [
    ["AksCluster", infiniband, "large-placement-group", "workerPools.mpi.maxNodes"],
    ["AksPools", infiniband, "large-placement-group", "workerPools.mpi.maxNodes"],
    ["AksCluster", { version: "1.34" }, "retired-kubernetes-version", "version"],
    ["CycleCloudServer", { version: "8.9.1" }, "outdated-cyclecloud", "version"],
    ["CycleCloudServer", { version: "8.11.0" }, "untried-cyclecloud", "version"],
  ]) {
    it(`${component} reports the warning ${rule}`, async () => {
      assert.deepEqual(warnedAt(await recordAlone(component, changes), rule), [path]);
    });
  }

  it("AksPools does not warn of the version of a cluster that it does not manage", async () => {
    assert.deepEqual((await recordAlone("AksPools", { version: "1.34" })).warnings, []);
  });

  for (const component of ["AksCluster", "AksPools"]) {
    it(`${component} rejects an invalid zone, and a worker pool without a VM size`, () => {
      assert.deepEqual(pathsOf(errorsFor(component, { zones: [0], workerPools: { cpu: { nodes: 1 } } })), [
        "workerPools.cpu.vmSize",
        "zones.0",
      ]);
    });
  }

  it("AksCluster counts surge nodes against the pod range only for pools that surge", async () => {
    // A /21 has room for 8 nodes. The system and service pools take 3 each during an upgrade.
    const withWorkers = (pool) => ({ podCidr: "10.244.0.0/21", workerPools: { work: { nodes: 2, ...pool } } });
    const [error] = errorsFor("AksCluster", withWorkers({ vmSize: "Standard_D16ds_v5" }));
    assert.match(error.message, /holds 8 nodes.* reach 9 /);
    for (const pool of [{ vmSize: "Standard_D16ds_v5", spot: true }, { vmSize: "Standard_NC96ads_A100_v4" }])
      assert.equal((await recordAlone("AksCluster", withWorkers(pool))).inputs("AgentPool", "work").count, 2);
  });

  it("BackupStorage accepts an enum value in any case, and rejects an unknown one", async () => {
    const stack = await recordAlone("BackupStorage", { redundancy: "gzrs" });
    assert.equal(stack.inputs("StorageAccount").sku.name, "Standard_GZRS");
    assert.deepEqual(pathsOf(errorsFor("BackupStorage", { redundancy: "Premium" })), ["redundancy"]);
  });

  it("Diagnostics rejects two sources that would write the same diagnostic setting", async () => {
    const withKinds = (first, second) => ({ sources: { a: { kind: first, id: "ID" }, b: { kind: second, id: "id" } } });
    assert.deepEqual(pathsOf(errorsFor("Diagnostics", withKinds("blobs", "blobShares"))), ["sources.b.id"]);
    const stack = await recordAlone("Diagnostics", withKinds("blobs", "fileShares"));
    assert.equal(stack.all("DiagnosticSetting").length, 2);
  });
});

describe("a secret value or a script", () => {
  const PADDED = "  not-for-the-log ";

  it("reaches Azure untrimmed", async () => {
    const withSecret = await recordAlone("CredentialVault", { secrets: { token: PADDED } });
    assert.equal(revealSecrets(withSecret.inputs("Secret")).properties.value, PADDED);
    const withScript = await recordAlone("CycleCloudServer", { mountScript: PADDED });
    assert.equal(withScript.inputs("VirtualMachineRunCommandByVirtualMachine", "mounts").source.script, PADDED);
  });

  it("is never shown in an error", () => {
    for (const [component, changes] of [
      ["CredentialVault", { secrets: PADDED }],
      ["CredentialVault", { secrets: { token: [PADDED] } }],
      ["CredentialVault", { secrets: { "bad name": PADDED } }],
      ["CycleCloudServer", { mountScript: [PADDED] }],
    ])
      assert.doesNotMatch(JSON.stringify(errorsFor(component, changes)), /not-for-the-log/);
  });
});
