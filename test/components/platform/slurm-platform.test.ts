import { unknownValue } from "@pulumi/pulumi/runtime";
import assert from "node:assert/strict";
import { SlurmPlatform } from "../../../components";
import { maskSecrets, revealSecrets } from "../../../programs/offline/values";
import { record, recordPlatform } from "../../support/record";
import { HUB_VNET, LARGE, SMALL } from "../../support/stacks";

const protectedKinds = async (args) => {
  const { resources } = await recordPlatform(args);
  return [...new Set(resources.filter(({ protect }) => protect).map(({ type }) => type.split(":").pop()))].sort();
};

describe("SlurmPlatform", () => {
  it("protects whatever holds data in production, and nothing in development", async () => {
    assert.deepEqual(await protectedKinds(LARGE), [
      ...["BlobContainer", "BlobServiceProperties"],
      ...["ClickHouseInstallation", "Database", "FileServiceProperties", "FileShare", "ManagedCluster", "MariaDB"],
      ...["Namespace", "RandomString", "ResourceGroup", "SlurmCluster", "StorageAccount", "Vault", "Workspace"],
    ]);
    assert.deepEqual(await protectedKinds(SMALL), []);
  });

  it("lets protectData override the profile either way", async () => {
    assert.deepEqual(await protectedKinds({ ...LARGE, protectData: false }), []);
    assert.deepEqual(
      await protectedKinds({ ...SMALL, protectData: true, accounting: { backup: {} }, monitoring: { enabled: true } }),
      await protectedKinds(LARGE),
    );
  });

  it("passes the protect option on to every child", async () => {
    const { resources } = await record(() => void new SlurmPlatform("platform", SMALL, { protect: true }));
    assert.deepEqual(
      resources.filter(({ protect }) => !protect),
      [],
    );
  });

  it("spreads production over zones only where the region has them", async () => {
    const placement = async (location) => {
      const stack = await recordPlatform({ ...SMALL, profile: "production", location });
      return [
        stack.inputs("StorageAccount", "storage").sku.name,
        stack.inputs("AgentPool", "services").availabilityZones,
      ];
    };
    assert.deepEqual(await placement(LARGE.location), ["Premium_ZRS", ["1", "2", "3"]]);
    assert.deepEqual(await placement("westcentralus"), ["Premium_LRS", undefined]);
  });

  it("takes its region from the provider's config", async () => {
    const stack = await record(() => void new SlurmPlatform("platform", { ...SMALL, location: undefined }), {
      "azure-native:location": "UK South",
    });
    assert.equal(stack.inputs("ResourceGroup").location, "uksouth");
  });

  it("tags its resources, private DNS with as many as it takes", async () => {
    const tags = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`tag${index}`, "value"]));
    const stack = await recordPlatform({ ...SMALL, tags });
    for (const kind of ["ResourceGroup", "ManagedCluster", "StorageAccount", "Vault", "NatGateway"])
      assert.deepEqual(stack.inputs(kind).tags, tags);
    assert.equal(Object.keys(stack.inputs("PrivateZone", "file").tags).length, 15);
  });

  it("marks every generated password as secret wherever it goes", async () => {
    const stack = await recordPlatform(LARGE);
    const passwords = stack.all("v1:Secret").map(({ inputs }) => revealSecrets(inputs).stringData.password);
    const visible = JSON.stringify(maskSecrets({ resources: stack.resources, outputs: stack.outputs }));
    assert.ok(passwords.length > 0 && passwords.every((password) => /^[A-Za-z0-9]{32}$/.test(password)));
    assert.deepEqual(
      passwords.filter((password) => visible.includes(password)),
      [],
    );
  });

  it("uses no output that the simulator lacks", async () => {
    for (const args of [SMALL, LARGE]) {
      const { resources, outputs } = await recordPlatform(args);
      assert.doesNotMatch(JSON.stringify([resources, outputs]), new RegExp(`${unknownValue}|undefined|\\[object`));
    }
  });

  it("tells a person what to do next", async () => {
    const { outputs } = await recordPlatform(SMALL);
    assert.match(
      outputs.credentialsCommand,
      /^az aks get-credentials --resource-group rg-lab --name aks-lab && kubelogin /,
    );
    assert.match(
      outputs.loginShellCommand,
      /^kubectl exec -it --namespace lab login-0 --container sshd -- chroot \/mnt\/jail /,
    );
    assert.deepEqual(outputs.endpoints, {
      apiServer: "https://aks-lab.simulated.invalid",
      login: "10.100.127.254",
      slurmRest: "http://lab-rest-svc.lab.svc:6820",
      accounting: "accounting-db.lab.svc.cluster.local:3306",
      analytics: "http://clickhouse-analytics.lab.svc:8123",
    });
    assert.equal(outputs.secretNames.kubernetes["accounting-slurm"], "accounting-db-slurm");
  });

  const gpus = (size, hardware?) => ({ nodeSets: { gpu: { vmSize: `Standard_${size}`, nodes: 1, hardware } } });
  const WARNINGS = [
    ["nothing for a sound stack", {}, []],
    ["a private API server without a peering", { kubernetes: {} }, ["unreachable-api-server"]],
    [
      "a private API server that no peer resolves",
      { kubernetes: {}, network: { peerings: { hub: { vnetId: HUB_VNET, dnsZones: [] } } } },
      ["unreachable-api-server"],
    ],
    ["nothing for a private API server behind a hub", { kubernetes: {}, network: LARGE.network }, []],
    ["a CycleCloud server that nothing reaches", { cycleCloud: { enabled: true } }, ["unreachable-cyclecloud"]],
    ["settings for a server that is off", { cycleCloud: { version: "8.9.2" } }, ["cyclecloud-not-enabled"]],
    ["homes that lie in the jail", { shares: { home: { mountPath: "/people" } } }, ["homes-in-jail"]],
    ["a database below slurmdbd's floor", { accounting: { memoryGiB: 2 } }, ["small-accounting-database"]],
    ["several GPUs whose NUMA layout the catalog lacks", gpus("NC64as_T4_v3"), ["unknown-numa-layout"]],
    [
      "several GPUs on a size that the catalog lacks",
      gpus("ND40rs_v2", { vCpus: 40, memoryGiB: 672, gpus: 8 }),
      ["unknown-numa-layout"],
    ],
    ["nothing for GPUs whose sockets are given", gpus("NC64as_T4_v3", { sockets: 4 }), []],
    ["nothing for GPUs whose NUMA layout is known", gpus("NC96ads_A100_v4"), []],
  ];
  for (const [subject, change, rules] of WARNINGS) {
    it(`warns of ${subject}`, async () => {
      const { warnings } = await recordPlatform({ ...SMALL, ...change });
      assert.deepEqual(
        warnings.map(({ rule }) => rule),
        rules,
      );
    });
  }
});
