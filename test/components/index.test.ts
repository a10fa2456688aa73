import { ComponentProvider, getPulumiComponents } from "@pulumi/pulumi/provider/experimental";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as library from "../../components";
import { errorsOf, pathsOf } from "../support/errors";
import { ROOT } from "../support/files";
import { record } from "../support/record";
import { ADMIN, OFFICE, OWN, SLURM_ALONE, SMALL } from "../support/stacks";

const scope = { name: "team", resourceGroupName: "existing", location: "westus3" };
const endpoint = { subnetId: "subnet-id", dnsZoneId: "zone-id" };
const inNamespace = { name: "team", namespace: "team" };

/** For each component: the least that it needs, a kind that it then declares, a wrong argument, and its error's path. */
const COMPONENTS = {
  Network: [scope, "NatGateway", { addressSpace: "nowhere" }, "addressSpace"],
  CredentialVault: [{ ...scope, endpoint }, "Vault", { secrets: { a_b: "x" } }, "secrets.a_b"],
  BackupStorage: [
    { ...scope, endpoint, oidcIssuerUrl: "https://issuer.invalid/", containers: { team: { namespace: "team" } } },
    "FederatedIdentityCredential",
    { containers: { db: { namespace: "team" } } },
    "containers.db",
  ],
  SharedStorage: [
    { ...scope, endpoint, shares: { data: {} } },
    "FileShare",
    { shares: { data: { sizeGiB: 1 } } },
    "shares.data.sizeGiB",
  ],
  MountVolumes: [
    { namespace: "team", volumes: { data: { mount: { server: "nas", exportPath: "/a", mountPath: "/a" } } } },
    "PersistentVolumeClaim",
    { volumes: { data: { privateFolder: "../x" } } },
    "volumes.data.privateFolder",
  ],
  AksCluster: [
    { ...scope, admins: [ADMIN], subnetId: "subnet-id" },
    "ManagedCluster",
    { allowedIps: [OFFICE] },
    "egressAddress",
  ],
  AksPools: [
    { clusterId: OWN.cluster, location: "westus3", version: "1.36", subnetId: "subnet-id" },
    "AgentPool",
    { poolPrefix: "toolong" },
    "poolPrefix",
  ],
  ...Object.fromEntries(
    [
      "CertManager",
      "Kruise",
      "Soperator",
      "Fluid",
      "FeatureDiscovery",
      "GpuOperator",
      "NetworkOperator",
      "MariaDbOperator",
      "PrometheusDefinitions",
      "ClickHouseOperator",
    ].map((name) => [name, [{}, "Release", { repository: "ftp://x" }, "repository"]]),
  ),
  CycleCloudServer: [
    {
      ...scope,
      subnetId: "subnet-id",
      vault: { vaultName: "kv", resourceGroupName: "keys" },
      lockerEndpoint: endpoint,
    },
    "VirtualMachine",
    { version: "7" },
    "version",
  ],
  LogWorkspace: [scope, "Workspace", { retentionDays: 1 }, "retentionDays"],
  Diagnostics: [
    { workspaceId: "id", sources: { keys: { kind: "vault", id: "id" } } },
    "DiagnosticSetting",
    { sources: { keys: { kind: "safe" } } },
    "sources.keys.kind",
  ],
  Alerts: [{ ...scope, netAppVolumeIds: { apps: "id" } }, "MetricAlert", { actionGroupId: "x" }, "actionGroupId"],
  LustreDriver: [{}, "CSIDriver", { registry: "a b" }, "registry"],
  ShareSnapshots: [
    {
      ...scope,
      ...inNamespace,
      accountName: "files",
      accountId: "id",
      shareNames: ["home"],
      oidcIssuerUrl: "https://issuer.invalid/",
    },
    "CronJob",
    { keepDays: 180 },
    "keepDays",
  ],
  DatasetCache: [{ ...inNamespace, claimName: "data", sizeGiB: 10 }, "Dataset", { path: "/a b" }, "path"],
  AccountingDatabase: [inNamespace, "Grant", { memoryGiB: 0 }, "memoryGiB"],
  AnalyticsDatabase: [inNamespace, "ClickHouseInstallation", { clientNetworks: ["::/0"] }, "clientNetworks.0"],
  SlurmCluster: [
    SLURM_ALONE,
    "NodeSet",
    { mounts: { data: { claimName: "data", mountPath: "/etc" } } },
    "mounts.data.mountPath",
  ],
  SlurmPlatform: [SMALL, "SlurmCluster", { profile: "staging" }, "profile"],
};

describe("the public API", () => {
  it("loads without a compiler from the package's folder, as Pulumi loads a plugin", () => {
    const script = `console.log(typeof require(${JSON.stringify(ROOT)}).SlurmPlatform)`;
    const { stdout, stderr } = spawnSync(process.execPath, ["--eval", script], { env: {}, encoding: "utf8" });
    assert.equal(stdout, "function\n", stderr);
  });

  it("passes Pulumi's schema analyzer, so that other languages can use it", async () => {
    const provider = new ComponentProvider({
      name: "azure-slurm",
      dirname: ROOT,
      components: getPulumiComponents(library),
    });
    const { resources } = JSON.parse(await provider.getSchema());
    assert.deepEqual(
      Object.keys(resources).sort(),
      Object.keys(COMPONENTS)
        .map((name) => `azure-slurm:index:${name}`)
        .sort(),
    );
    assert.deepEqual(resources["azure-slurm:index:SlurmPlatform"].requiredInputs, ["admins", "name", "nodeSets"]);
    assert.doesNotMatch(JSON.stringify(resources), /\[object Object\]/);
  });

  for (const [name, [args, kind, wrong, path]] of Object.entries(COMPONENTS)) {
    it(`has a ${name} that works alone, and twice in one program`, async () => {
      const stack = await record(() => void ["first", "second"].map((instance) => new library[name](instance, args)));
      assert.ok(stack.all(kind).length >= 2);
      assert.deepEqual(
        stack.resources.filter(({ parent }) => !parent).map(({ type }) => type),
        Array(2).fill(`azure-slurm:index:${name}`),
      );
    });

    it(`has a ${name} that refuses a bad argument before it declares anything`, async () => {
      const stack = await record(() => ({
        paths: pathsOf(errorsOf(() => new library[name]("bad", { ...args, ...wrong }))),
      }));
      assert.deepEqual([stack.outputs.paths, stack.resources], [[path], []]);
    });
  }
});
