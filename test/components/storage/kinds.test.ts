import assert from "node:assert/strict";
import { summarize } from "../../../programs/cli/summary";
import { warnedAt } from "../../support/errors";
import { recordPlatform } from "../../support/record";
import { EVERYTHING, HUB_VNET, LARGE, SMALL } from "../../support/stacks";

const TIB = 2 ** 40;
const warningsOf = async (args, rule) => warnedAt(await recordPlatform(args), rule);

describe("each kind of share", () => {
  let stack;
  before(async () => (stack = await recordPlatform(EVERYTHING)));
  const volume = (name) => stack.inputs("PersistentVolume", `share-${name}`).spec;

  it("has its own line in the fstab", () => {
    const lines = stack.outputs.fstab.replace(/stbl\w+/g, "ACCOUNT").split("\n");
    assert.deepEqual(
      lines.filter((line) => line && !line.includes(" aznfs ")),
      [
        "198.51.100.252:/research-apps /apps nfs " +
          "vers=3,proto=tcp,hard,nconnect=8,rsize=262144,wsize=262144,_netdev,nofail 0 0",
        "ACCOUNT.blob.core.windows.net:/ACCOUNT/cold /cold nfs vers=3,proto=tcp,sec=sys,nolock,hard,_netdev,nofail 0 0",
        "10.20.0.4:/exports/old\\040lab /legacy nfs hard,ro,_netdev,nofail 0 0",
        "198.51.100.251@tcp:/lustrefs /scratch lustre noatime,flock,x-systemd.automount,_netdev,nofail 0 0",
      ],
    );
  });

  it("has a volume that the login and worker pods mount", () => {
    assert.deepEqual(volume("apps").nfs, { server: "198.51.100.252", path: "/research-apps" });
    assert.deepEqual([volume("legacy").nfs.path, volume("legacy").mountOptions], ["/exports/old lab", ["hard", "ro"]]);
    assert.deepEqual(
      [volume("scratch").csi.volumeAttributes, volume("scratch").mountOptions],
      [{ "mgs-ip-address": "198.51.100.251" }, ["noatime", "flock"]],
    );
    const paths = stack.inputs("NodeSet", "cpu").spec.slurmd.volumes.jailSubMounts.map(({ mountPath }) => mountPath);
    assert.deepEqual(
      ["/apps", "/cold", "/legacy", "/scratch"].filter((path) => !paths.includes(path)),
      [],
    );
    assert.ok(stack.awaitedBy(stack.one("PersistentVolume", "scratch")).has(stack.one("CSIDriver")));
  });

  it("has its own subnet if it needs one, which only NFS clients reach, and which moves no other", async () => {
    const ranges = (recording) =>
      Object.fromEntries(recording.all("Subnet").map(({ inputs }) => [inputs.subnetName, inputs.addressPrefix]));
    const { netapp, lustre, endpoints, nodes } = ranges(stack);
    assert.deepEqual(
      [netapp, lustre, { endpoints, nodes }],
      ["10.150.144.0/20", "10.150.160.0/19", ranges(await recordPlatform(LARGE))],
    );
    for (const role of ["netapp", "lustre"]) {
      const rules = stack.inputs("NetworkSecurityGroup", role).securityRules;
      assert.deepEqual([rules[0].sourceAddressPrefixes, rules.at(-1).access], [["10.150.0.0/16"], "Deny"]);
    }
  });

  it("is sized in its service's own units, and protected", () => {
    const [pool, netApp, lustre] = ["CapacityPool", "CapacityPoolVolume", "AmlFilesystem"].map((kind) =>
      stack.one(kind),
    );
    assert.deepEqual(
      [pool.inputs.size, netApp.inputs.usageThreshold, lustre.inputs.storageCapacityTiB],
      [2 * TIB, (1500 / 1024) * TIB, 16],
    );
    assert.ok([pool, netApp, lustre, stack.one("BlobContainer", "cold")].every(({ protect }) => protect));
  });

  it("is listed by the plan if it is unencrypted in transit", async () => {
    const plain = ["apps", "cold", "legacy", "scratch"];
    assert.deepEqual(summarize(stack.resources).unencryptedMounts, plain);
    assert.deepEqual(
      await warningsOf(EVERYTHING, "unencrypted-mount"),
      plain.map((name) => `shares.${name}`),
    );
    assert.deepEqual(summarize((await recordPlatform(SMALL)).resources).unencryptedMounts, [
      "home",
      "jail",
      "sched",
      "shared",
    ]);
  });
});

describe("shares", () => {
  it("can all be NetApp, the jail too, and then there is no storage account", async () => {
    const kind = { kind: "NetApp" };
    const stack = await recordPlatform({ ...SMALL, shares: { jail: kind, sched: kind, shared: kind, home: kind } });
    assert.deepEqual(stack.all("StorageAccount"), []);
    assert.ok(stack.inputs("PersistentVolume", "share-jail").spec.mountOptions.includes("actimeo=15"));
    assert.deepEqual(
      ["jail", "home"].map((name) => stack.inputs("CapacityPoolVolume", name).snapshotDirectoryVisible),
      [false, true],
    );
    assert.equal(stack.inputs("PersistentVolume", "private-sched").spec.nfs.path, "/lab-sched/.private/lab");
  });

  it("provision IOPS and throughput separately from size with provisioned v2", async () => {
    const stack = await recordPlatform({
      ...SMALL,
      storage: { provisionedV2: true },
      shares: { jail: { sizeGiB: 64, iops: 20_000 } },
    });
    const { shareQuota, provisionedIops, provisionedBandwidthMibps, accessTier } = stack.inputs("FileShare", "jail");
    assert.deepEqual(
      [shareQuota, provisionedIops, provisionedBandwidthMibps, accessTier],
      [64, 20_000, 107, undefined],
    );
    assert.equal(stack.inputs("StorageAccount").sku.name, "PremiumV2_LRS");
  });

  it("may be the jail or hold home directories with local_lock=none, which is the kernel's default", async () => {
    const share = { mountOptions: ["local_lock=none"] };
    const stack = await recordPlatform({ ...SMALL, shares: { jail: share, home: share } });
    assert.ok(stack.inputs("PersistentVolume", "share-home").spec.mountOptions.includes("local_lock=none"));
  });

  it("get a warning if there is no route to their server", async () => {
    const isWarned = async (server, peering = undefined) => {
      const network = { peerings: peering && { hub: { vnetId: HUB_VNET, ...peering } } };
      const args = { ...SMALL, network, shares: { old: { kind: "ExistingNfs", server, export: "/" } } };
      return (await warningsOf(args, "no-route-to-server")).length > 0;
    };
    const hub = { addressSpaces: ["10.20.0.0/16"] };
    assert.deepEqual(
      [await isWarned("10.20.0.4"), await isWarned("10.30.0.4", hub), await isWarned("100.64.0.4", {})],
      [true, true, true],
    );
    assert.deepEqual(
      [await isWarned("10.20.0.4", hub), await isWarned("10.30.0.4", {}), await isWarned("10.100.250.4")],
      [false, false, false],
    );
  });

  for (const [location, files, vault, aks] of [
    [
      "USGov Virginia",
      "core.usgovcloudapi.net",
      "vaultcore.usgovcloudapi.net",
      "usgovvirginia.cx.aks.containerservice.azure.us",
    ],
    ["chinanorth3", "core.chinacloudapi.cn", "vaultcore.azure.cn", "chinanorth3.cx.prod.service.azk8s.cn"],
  ]) {
    it(`have the host names and DNS zones of ${location}`, async () => {
      const stack = await recordPlatform({ ...EVERYTHING, location });
      assert.deepEqual(
        stack
          .all("PrivateZone")
          .map(({ inputs }) => inputs.privateZoneName)
          .sort(),
        [
          `privatelink.blob.${files}`,
          `privatelink.file.${files}`,
          `privatelink.${vault}`,
          `research.privatelink.${aks}`,
        ],
      );
      assert.doesNotMatch(JSON.stringify([stack.resources, stack.outputs]), /core\.windows\.net/);
    });
  }
});

describe("snapshots", () => {
  it("are on in production, for Files and NetApp, and off in development until they are set", async () => {
    const stack = await recordPlatform(EVERYTHING);
    const { schedule, jobTemplate } = stack.inputs("CronJob", "snapshots").spec;
    assert.deepEqual(
      [schedule, jobTemplate.spec.template.spec.containers[0].command.slice(2)],
      ["0 * * * *", ["archive", "home", "jail", "sched", "shared"]],
    );
    const { enabled, hourlySchedule, dailySchedule } = stack.inputs("SnapshotPolicy");
    assert.deepEqual([enabled, hourlySchedule.snapshotsToKeep, dailySchedule.snapshotsToKeep], [true, 24, 30]);
    const jobsOf = async (storage) => (await recordPlatform({ ...SMALL, storage })).all("CronJob", "snapshots").length;
    assert.deepEqual([await jobsOf({}), await jobsOf({ snapshots: { keepDays: 7 } })], [0, 1]);
  });

  it("have a role on the shares of one account and nothing else, and Slurm does not wait for them", async () => {
    const stack = await recordPlatform(LARGE);
    const role = stack.inputs("RoleDefinition", "snapshots");
    const assignment = stack.inputs("RoleAssignment", "snapshots");
    assert.ok(role.permissions[0].actions.every((action) => action.includes("/fileServices/shares/")));
    assert.match(assignment.scope, /\/storageAccounts\/stresearch\w+$/);
    const job = stack.one("Job", "snapshots");
    assert.deepEqual(
      [stack.awaitedBy(job).has(stack.one("FileShare", "home")), stack.awaitedBy(stack.one("SlurmCluster")).has(job)],
      [true, false],
    );
  });
});
