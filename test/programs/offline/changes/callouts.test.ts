import assert from "node:assert/strict";
import { calloutsOf } from "../../../../programs/offline/changes/callouts";
import { declared } from "../../../support/declared";
import { ADMIN, OFFICE, PUBLIC_KEY, SMALL } from "../../../support/stacks";
import { stackWith } from "./support";

const PRODUCTION = { profile: "production" };
const OTHER_ADMIN = ADMIN.id.replace("7", "8");

const lineOf = ({ topic, subject, before, after, note }) =>
  `${topic}: ${subject}: ${before} -> ${after}${note ? ` (${note})` : ""}`;
const linesOf = (before, after) => calloutsOf(before, after).map(lineOf as (callout) => string);
const linesBetween = async (old, next) => linesOf(await stackWith(old), await stackWith(next));

function assertHas(lines, expected) {
  for (const line of expected) {
    assert.ok(
      lines.some((found) => (typeof line === "string" ? found === line : line.test(found))),
      `${line} in\n${lines.join("\n")}`,
    );
  }
}

describe("callouts", () => {
  it("are absent for an unchanged stack, a new stack, and a plan that lacks what only a fresh one has", async () => {
    const resources = await stackWith(PRODUCTION);
    const saved = JSON.parse(JSON.stringify(resources.map((one) => ({ ...one, facts: undefined }))));
    assert.deepEqual([linesOf(resources, resources), linesOf([], resources), linesOf(saved, resources)], [[], [], []]);
  });

  it("stay short for a thousand users, and name the one with sudo", async () => {
    const users = Object.fromEntries(
      Array.from({ length: 1000 }, (_, index) => [`user${index}`, { uid: 3000 + index, sudo: index === 717 }]),
    );
    assert.deepEqual(await linesBetween({}, { users }), [
      "access: Users with sudo: none -> user717 (user717 has sudo.)",
      "access: Users: none -> 1,000 users (1,000 added: user0, user1, user10, user100, user101, user102, user103, user104, user105 and 991 more.)",
    ]);
    assertHas(await linesBetween({ users }, {}), [/user717 no longer has sudo/]);
  });

  it("show who gains access, and from where", async () => {
    const opened = {
      admins: [{ ...ADMIN, id: OTHER_ADMIN }],
      kubernetes: { allowedIps: [OFFICE, "198.18.9.0/24"] },
      login: { allowedIps: [OFFICE], rootSshPublicKeys: [PUBLIC_KEY] },
      network: { nfsClients: ["10.20.0.0/16"], bastion: true },
      encryptNfs: true,
    };
    assertHas(await linesBetween({}, opened), [
      `access: Admins: ${ADMIN.id} -> ${OTHER_ADMIN}`,
      /^access: SSH keys of root: none -> SHA256:\S{16}$/,
      /public API server: 198.18.7.0\/24, the stack's own address -> 198.18.7.0\/24, 198.18.9.0\/24, the/,
      `access: Addresses allowed to log in from the internet: none -> ${OFFICE}`,
      "access: NFS clients: 10.100.0.0/16 -> 10.100.0.0/16, 10.20.0.0/16",
      /^access: Azure Bastion: none -> /,
    ]);
    assertHas(await linesBetween(opened, {}), [
      /^access: Shares mounted with encryption in transit: 4 shares -> none/,
      /^access: Storage accounts that accept unencrypted traffic: none -> st/,
    ]);
  });

  it("count the resources that lose their protection", async () => {
    const resources = await stackWith(PRODUCTION);
    const count = resources.filter(({ protect }) => protect).length;
    const unprotected = resources.map((one) => ({ ...one, protect: false }));
    assert.deepEqual(linesOf(resources, unprotected), [
      `protection: Protected resources: ${count} -> 0 (${count} resources lose their protection.)`,
    ]);
  });

  it("show the backups and snapshots that end", async () => {
    assertHas(await linesBetween(PRODUCTION, {}), [
      /^protection: Vaults with purge protection: kv-\S+ -> none$/,
      /^protection: Soft delete of blobs in \w+: 14 days -> none$/,
      /^protection: Shares with snapshots: 4 shares -> none/,
      'protection: Backups of accounting-db: at "30 2 * * *", kept for 720h -> none',
      'protection: Backups of analytics: at "30 2 * * *" -> none',
      "capacity: Login nodes: 2 -> 1",
    ]);
  });

  it("show capacity before and after", async () => {
    const gpu = { vmSize: "Standard_NC24ads_A100_v4", minNodes: 1, maxNodes: 3 };
    const grown = {
      nodeSets: { ...SMALL.nodeSets, gpu },
      shares: { home: { sizeGiB: 999 } },
      analytics: { replicas: 2 },
    };
    assertHas(await linesBetween({}, grown), [
      "capacity: Nodes in all pools: 8 -> 11 (9 always on)",
      "capacity: CPUs in all pools: 88 -> 160 (112 always on)",
      "capacity: GPUs in all pools: 0 -> 3 (1 always on)",
      "capacity: Node pool gpu: none -> 1 to 3 x Standard_NC24ads_A100_v4",
      "capacity: Share home: 256 GiB -> 999 GiB",
      /ClickHouse analytics: 1 shard of 1 replica, .* -> 1 shard of 2 replicas/,
    ]);
  });

  it("hold for the resources of a team's own program", () => {
    const plan = (...rows) => rows.map(([type, inputs]) => declared(type, inputs, { name: "x" }));
    const account = "azure-native:storage/v20230101:StorageAccount";
    const aks = "azure-native:containerservice:ManagedCluster";
    const owner = {
      principalId: "someone",
      roleDefinitionId: "/x/8e3af657-a8ff-443c-a75c-2fe8c4bcb635",
      scope: "/x/g",
    };
    const before = plan(
      [account, { accountName: "data", publicNetworkAccess: "Disabled" }],
      [aks, { resourceName: "aks", apiServerAccessProfile: { enablePrivateCluster: true } }],
      ["azure-native:authorization:ManagementLockByScope", { level: "CanNotDelete" }],
    );
    const after = plan(
      [account, { accountName: "data" }],
      [aks, { resourceName: "aks" }],
      ["azure-native:authorization:RoleAssignment", owner],
    );
    assert.deepEqual(linesOf(before, after), [
      "access: Azure roles: none -> someone as Owner on g",
      "access: API server of aks: private -> public",
      "access: Addresses allowed to reach a public API server: none -> any address",
      "access: Storage accounts and vaults on the internet: none -> data from any address",
      "protection: Azure locks: x (CanNotDelete) -> none",
    ]);
  });
});
