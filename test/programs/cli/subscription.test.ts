import { AgentPool } from "@pulumi/azure-native/containerservice";
import { PersistentVolume } from "@pulumi/kubernetes/core/v1";
import assert from "node:assert/strict";
import { summarize } from "../../../programs/cli/summary";
import { record, recordPlatform } from "../../support/record";
import { LARGE, SMALL } from "../../support/stacks";

const summaryOf = async (args) => summarize((await recordPlatform(args)).resources);
const rows = ({ quota }) => quota.map(({ family, vCpus, withSurge }) => [family, vCpus, withSurge]);

describe("what a plan asks of the subscription", () => {
  it("is each family's vCPUs at full scale, with the nodes that an upgrade adds, and spot apart", async () => {
    assert.deepEqual(rows(await summaryOf(LARGE)), [
      ["StandardNCADSA100v4Family", 8 * 96, 8 * 96],
      ["standardDDSv5Family", 3 * 4 + 3 * 16, 4 * 4 + 4 * 16],
      ["standardEDSv5Family", 2 * 64, 3 * 64],
      ["standardHBv4Family", 4 * 176, 5 * 176],
      ["standardNDSH100v5Family", 2 * 96, 2 * 96],
      ["Total regional vCPUs", 1852, 2112],
      ["Total regional spot vCPUs", 7200, 7200],
    ]);
  });

  it("counts a size that the user described", async () => {
    const fx = { vmSize: "Standard_FX48mds", nodes: 11, hardware: { vCpus: 48, memoryGiB: 1008 } };
    const summary = await summaryOf({ ...SMALL, nodeSets: { fx } });
    assert.deepEqual([rows(summary)[0], summary.workers.cpus.max], [["The family of Standard_FX48mds", 528, 624], 528]);
  });

  it("counts the CycleCloud server's vCPUs, which no upgrade adds to", async () => {
    const [without, withServer] = [
      await summaryOf(SMALL),
      await summaryOf({ ...SMALL, cycleCloud: { enabled: true } }),
    ];
    const [before, after] = [without.quota.at(-1), withServer.quota.at(-1)];
    assert.deepEqual([after.vCpus - before.vCpus, after.withSurge - before.withSurge], [4, 4]);
  });

  it("has the InfiniBand feature only where a pool has InfiniBand", async () => {
    const [small, large] = [await summaryOf(SMALL), await summaryOf({ ...LARGE, monitoring: { enabled: false } })];
    assert.ok(small.registrations.includes("Microsoft.ContainerService"));
    assert.deepEqual(
      large.registrations.filter((name) => !small.registrations.includes(name)),
      ["Microsoft.ContainerService/AKSInfinibandSupport"],
    );
  });

  it("counts another program's pool as workers, even if its name ends like our service pool's", async () => {
    const pool = { resourceGroupName: "rg", resourceName: "aks", vmSize: "Standard_D16ds_v5", count: 2 };
    const { resources } = await record(() => void new AgentPool("pool", { ...pool, agentPoolName: "webservices" }));
    assert.deepEqual(summarize(resources).workers.cpus, { alwaysOn: 32, max: 32 });
  });

  it("does not take another program's volume for a share because of its claim's name", async () => {
    const spec = { claimRef: { name: "share-prices" }, hostPath: { path: "/data" } };
    const { resources } = await record(() => void new PersistentVolume("volume", { spec }));
    assert.deepEqual(summarize(resources).unencryptedMounts, []);
  });
});
