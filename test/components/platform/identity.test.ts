import assert from "node:assert/strict";
import { recordPlatform } from "../../support/record";
import { HUB_VNET, LARGE, OFFICE, PUBLIC_KEY, SMALL } from "../../support/stacks";

/** The same entries, with every map and list backwards. */
function reversed(value) {
  if (Array.isArray(value)) return value.map(reversed).toReversed();
  if (typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, inner]) => [key, reversed(inner)])
      .toReversed(),
  );
}

/** The resources that change whenever slurm.conf does. */
const RECONFIGURED = ["Job slurm-acceptance", "Job slurm-await-controller", "SlurmCluster slurm"];
/** The job history has each node set's size and price, and keep-nodes its counts. */
const LISTING_SETS = [
  "ConfigMap analytics-history",
  "CronJob analytics-backup",
  "CronJob analytics-sync",
  "Job analytics-setup",
  "ConfigMap slurm-files",
  "CronJob slurm-keep-nodes",
  "Job slurm-keep-nodes",
];
const LISTING_SHARES = [
  "CronJob snapshots",
  "Job snapshots",
  "Job slurm-acceptance",
  "SlurmCluster slurm",
  ...Object.keys(LARGE.nodeSets).map((set) => `NodeSet slurm-${set}`),
];

/** Each addition, with the resources that it changes. It sorts first, so naming by position would shift the rest. */
const ADDITIONS = {
  "node set": [{ nodeSets: { ...LARGE.nodeSets, a: SMALL.nodeSets.cpu } }, [...LISTING_SETS, ...RECONFIGURED]],
  partition: [{ partitions: { ...LARGE.partitions, a: { nodeSets: ["cpu"] } } }, RECONFIGURED],
  share: [{ shares: { ...LARGE.shares, aaa: {} } }, LISTING_SHARES],
  admin: [{ admins: [{ id: "0badcafe-0000-4000-8000-000000000001", type: "User" }, ...LARGE.admins] }, []],
  peering: [
    { network: { ...LARGE.network, peerings: { ...LARGE.network.peerings, a: { vnetId: `${HUB_VNET}2` } } } },
    [],
  ],
};

describe("the identity of resources", () => {
  it("does not depend on the order of any map or list", async () => {
    const args = {
      ...LARGE,
      kubernetes: { allowedIps: [OFFICE, "198.18.9.9"] },
      login: { rootSshPublicKeys: [PUBLIC_KEY, `${PUBLIC_KEY} b`] },
    };
    const forwards = await recordPlatform(args);
    const backwards = await recordPlatform(reversed(args));
    assert.deepEqual([backwards.resources, backwards.outputs], [forwards.resources, forwards.outputs]);
  });

  for (const [entry, [addition, changing]] of Object.entries(ADDITIONS)) {
    it(`and their inputs are unaffected by adding or removing one ${entry}`, async () => {
      const before = await recordPlatform(LARGE);
      const after = await recordPlatform({ ...LARGE, ...addition });
      const inputsAfter = new Map(after.resources.map(({ urn, inputs }) => [urn, inputs]));
      const changed = before.resources.filter(
        ({ urn, inputs }) => JSON.stringify(inputs) !== JSON.stringify(inputsAfter.get(urn)),
      );
      assert.deepEqual(
        changed.map(({ type, name }) => `${type.split(":").pop()} ${name.replace("platform-", "")}`).sort(),
        changing.toSorted(),
      );
      for (const { urn, inputs } of changed) assert.deepEqual(inputsAfter.get(urn).metadata, inputs.metadata);
      assert.notDeepEqual(after.resources, before.resources);
    });
  }
});
