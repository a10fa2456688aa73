import assert from "node:assert/strict";
import { warnedAt } from "../../support/errors";
import { jobPod } from "../../support/pods";
import { recordSlurm } from "../../support/record";

const nodeSets = {
  cpu: { vmSize: "Standard_D16ds_v5", nodes: 1 },
  hb: { vmSize: "Standard_HB176rs_v4", maxNodes: 32 },
  nd: { vmSize: "Standard_ND96isr_H100_v5", maxNodes: 4 },
  t4: { vmSize: "Standard_NC4as_T4_v3", maxNodes: 2 },
};
const APART = { batch: { nodeSets: ["cpu", "hb", "hb"], default: true }, gpu: { nodeSets: ["nd", "t4"] } };

describe("a cluster's InfiniBand fabrics", () => {
  it("each have a switch that no other joins, if a partition has two of them", async () => {
    const stack = await recordSlurm({ nodeSets });
    const { spec } = stack.inputs("SlurmCluster");
    assert.equal(spec.slurmConfig.topologyPlugin, "");
    assert.match(spec.customSlurmConfig, /^TopologyPlugin=topology\/tree$/m);
    assert.deepEqual(stack.inputs("ConfigMap", "-topology").data["topology.conf"].trim().split("\n"), [
      "SwitchName=ethernet Nodes=cpu-[0-0],t4-[0-1]",
      "SwitchName=fabric-hb Nodes=hb-[0-31]",
      "SwitchName=fabric-nd Nodes=nd-[0-3]",
      "SwitchName=root Switches=ethernet",
    ]);
  });

  it("are left to Soperator's topology while no partition has two", async () => {
    const stack = await recordSlurm({ nodeSets, partitions: APART });
    assert.doesNotMatch(JSON.stringify(stack.inputs("SlurmCluster").spec), /topology/i);
    assert.deepEqual(
      stack.resources.filter(({ name }) => /topology|fabrics/.test(name)),
      [],
    );
  });

  it("are written once Soperator has let go of the file, and checked before the acceptance test", async () => {
    const stack = await recordSlurm({ nodeSets });
    const order = [
      stack.one("SlurmCluster"),
      stack.one("JailedConfigPatch"),
      ...["await-controller", "keep-fabrics", "acceptance"].map((job) => stack.one("Job", job)),
    ];
    for (const [index, later] of order.slice(1).entries())
      assert.ok(stack.awaitedBy(later).has(order[index]), later.name);
  });

  it("make the acceptance test wait for the workers that Soperator restarts for them", async () => {
    const revisions = async (partitions) =>
      jobPod(await recordSlurm({ nodeSets, partitions }), "acceptance").variables.NODE_SETS.split("\n");
    const before = await revisions(APART);
    assert.deepEqual(
      (await revisions(undefined)).filter((line) => before.includes(line)),
      [],
    );
  });

  it("get a warning for each setting with which Slurm would ignore them", async () => {
    const settings = {
      selecttypeparameters: "CR_Core_Memory,CR_LLN",
      SchedulerParameters: "bf_continue,bf_busy_nodes",
      TopologyParam: "SwitchAsNodeRank",
    };
    const partitions = {
      both: { nodeSets: ["hb", "nd"], settings: { LLN: "yes" } },
      packed: { nodeSets: ["hb", "nd"], settings: { LLN: "NO" } },
      single: { nodeSets: ["cpu", "hb", "t4"], settings: { LLN: "YES" }, default: true },
    };
    assert.deepEqual(warnedAt(await recordSlurm({ nodeSets, partitions, settings }), "jobs-span-fabrics"), [
      "partitions.both.settings.LLN",
      "settings.SchedulerParameters",
      "settings.selecttypeparameters",
    ]);
    assert.deepEqual(warnedAt(await recordSlurm({ nodeSets, partitions: APART, settings }), "jobs-span-fabrics"), []);
  });

  it("let a partition name the one topology that there is", async () => {
    const partitions = { batch: { nodeSets: ["hb", "nd"], settings: { Topology: "default" } } };
    const { spec } = (await recordSlurm({ nodeSets, partitions })).inputs("SlurmCluster");
    assert.match(spec.partitionConfiguration.partitions[0].config, / Topology=default\b/);
  });
});
