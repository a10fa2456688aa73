import assert from "node:assert/strict";
import { VM_SIZES } from "../../../components/catalog/vm-sizes";
import { compare } from "../../../programs/offline/changes/compare";
import { edited } from "../../policies/valid-stack";
import { recordPlatform, recordSlurm } from "../../support/record";
import { LARGE } from "../../support/stacks";

/** The NUMA nodes of each size with several GPUs, and the cores of each, from azhpc-images. Null means unknown. */
const NUMA_LAYOUTS = {
  NC48ads_A100_v4: [2, 24],
  NC96ads_A100_v4: [4, 24],
  ND96asr_v4: [4, 24],
  ND96amsr_A100_v4: [4, 24],
  ND96isr_H100_v5: [2, 48],
  ND96isr_H200_v5: [2, 48],
  NC64as_T4_v3: null,
  NC80adis_H100_v5: null,
};

const recordSize = (size, hardware = undefined) =>
  recordSlurm({ nodeSets: { gpu: { vmSize: `Standard_${size}`, nodes: 1, hardware } } });
const nodeConfigOf = async (size, hardware = undefined) =>
  (await recordSize(size, hardware)).inputs("NodeSet").spec.nodeConfig;

// Slurm marks a node as invalid unless the cores near each GPU are exactly one socket, or all cores.
describe("a node with several GPUs", () => {
  for (const { name, sockets } of VM_SIZES.filter(({ gpus }) => gpus > 1)) {
    const size = name.replace("Standard_", "");
    const layout = NUMA_LAYOUTS[size];
    it(`has, as ${size}, ${layout ? "a socket for each NUMA node" : "its plain sockets"}`, async () => {
      assert.notEqual(layout, undefined, "Look up this size's NUMA nodes, and add them above.");
      const { static: line, gresConfig } = await nodeConfigOf(size);
      // A set's own AutoDetect would stop the controller, which keeps one value for all sets.
      assert.equal(gresConfig, undefined);
      if (!layout) return assert.match(line, new RegExp(`^Boards=1 SocketsPerBoard=${sockets} (?!.*Parameters)`));
      assert.match(line, new RegExp(`^Boards=1 SocketsPerBoard=${layout[0]} CoresPerSocket=${layout[1]} `));
      // Only the A100 sizes have more NUMA nodes than sockets.
      assert.equal(line.includes("Parameters=numa_node_as_socket"), layout[1] === 24);
    });
  }

  it("has the sockets that `hardware` gives, and keeps its NUMA nodes through other corrections", async () => {
    const processors = await nodeConfigOf("NC96ads_A100_v4", { sockets: 1 });
    assert.match(processors.static, /SocketsPerBoard=1 CoresPerSocket=96 (?!.*Parameters)/);
    const sameProcessors = { vCpus: 96, threadsPerCore: 1, memoryGiB: 800 };
    assert.deepEqual(await nodeConfigOf("NC96ads_A100_v4", sameProcessors), await nodeConfigOf("NC96ads_A100_v4"));
  });

  it("interrupts its jobs when its CPU layout changes, and not for the rest of its node line", async () => {
    const { resources } = await recordSize("NC96ads_A100_v4");
    const { static: line } = await nodeConfigOf("NC96ads_A100_v4");
    const impactsOf = (pattern, words) =>
      compare(resources, edited(resources, { "NodeSet spec.nodeConfig.static": line.replace(pattern, words) })).map(
        ({ impact }) => impact,
      );
    assert.deepEqual(impactsOf(/Sockets\S+ Cores\S+/, "SocketsPerBoard=8 CoresPerSocket=12"), ["interrupts"]);
    assert.deepEqual(impactsOf(/ThreadsPerCore=1/, "ThreadsPerCore=2"), ["interrupts"]);
    assert.deepEqual(impactsOf(/Weight=\d+/, "Weight=1"), ["safe"]);
  });
});

describe("the GPU driver", () => {
  let stack, driver;
  before(async () => {
    stack = await recordPlatform(LARGE);
    ({ driver } = stack.inputs("Release", "gpu-operator").values);
  });

  it("is built on a node that is not cordoned, and that the autoscaler keeps for as long as Slurm waits", () => {
    const { config } = stack.inputs("SlurmCluster").spec.partitionConfiguration.partitions.at(-1);
    const { scaleDownUnreadyTime } = stack.inputs("ManagedCluster").autoScalerProfile;
    assert.deepEqual(driver.manager.env, [{ name: "ENABLE_GPU_POD_EVICTION", value: "false" }]);
    assert.equal(scaleDownUnreadyTime, `${/ResumeTimeout=(\d+)/.exec(config)[1] / 60}m`);
  });

  it("has one version, which neither follows the chart nor reaches a running node", () => {
    assert.match(driver.version, /^\d+\.\d+\.\d+$/);
    assert.equal(driver.upgradePolicy.autoUpgrade, false);
  });

  it("interrupts jobs for a new version, and not when a stack first pins the chart's default", () => {
    const withVersion = (version) => edited(stack.resources, { "Release:gpu-operator values.driver.version": version });
    const impactsOf = (old, next) => compare(withVersion(old), withVersion(next)).map(({ impact }) => impact);
    assert.deepEqual(impactsOf(driver.version, "999.1.1"), ["interrupts"]);
    assert.deepEqual(impactsOf(undefined, "999.1.1"), ["interrupts"]);
    assert.deepEqual(impactsOf("999.1.1", undefined), ["interrupts"]);
    // The default of the released chart, v26.3.3.
    assert.deepEqual(impactsOf(undefined, "580.126.20"), ["safe"]);
  });
});
