import assert from "node:assert/strict";
import { canonicalQuantity } from "../../../components/util/quantities";
import { compare } from "../../../programs/offline/changes/compare";
import { jobPod } from "../../support/pods";
import { recordPlatform, recordSlurm } from "../../support/record";
import { LARGE, SMALL } from "../../support/stacks";

describe("a NodeSet", () => {
  it("gives Slurm its VM's layout, and the worker what AKS and the node's agents leave", async () => {
    const { spec } = (await recordPlatform(SMALL)).inputs("NodeSet");
    assert.equal(spec.nodeConfig.static, "Boards=1 SocketsPerBoard=1 CoresPerSocket=8 ThreadsPerCore=2 Weight=16");
    assert.deepEqual(spec.slurmd.resources, { cpu: "15040m", memory: "60116Mi" });
    assert.deepEqual(
      [spec.replicas, spec.enableHostUserNamespace, spec.slurmd.volumes.sharedMemorySize],
      [4, true, "30058Mi"],
    );
  });

  it("selects its own pool, and tolerates exactly that pool's taints", async () => {
    const stack = await recordPlatform(LARGE);
    for (const name of Object.keys(LARGE.nodeSets)) {
      const { spec } = stack.inputs("NodeSet", name);
      const pool = stack.inputs("AgentPool", name);
      assert.deepEqual(spec.nodeSelector, { "kubernetes.azure.com/agentpool": pool.agentPoolName });
      assert.deepEqual(
        spec.tolerations.map(({ key }) => key),
        pool.nodeTaints.map((taint) => taint.split("=")[0]),
      );
    }
    assert.match(stack.inputs("AgentPool", "cpu").nodeTaints.join(), /scalesetpriority=spot/);
  });

  it("names its cluster, and leaves the wait for its workers to the acceptance Job", async () => {
    const stack = await recordPlatform(LARGE);
    const [fixed, scaling] = ["high-mem", "cpu"].map((name) => stack.inputs("NodeSet", name));
    assert.equal(fixed.metadata.annotations["pulumi.com/waitFor"], "jsonpath={.status.phase}");
    assert.match(jobPod(stack, "acceptance").variables.NODE_SETS, /^high-mem 2 /m);
    assert.deepEqual(scaling.metadata.annotations, { "slurm.nebius.ai/parental-cluster-ref": "research" });
    assert.deepEqual(
      [scaling.spec.ephemeralNodes, scaling.spec.replicas, scaling.spec.initialNumberEphemeralNodes],
      [true, 100, 0],
    );
  });

  it("spells each quantity as Soperator's webhook stores it, so that a refresh finds no difference", async () => {
    const stack = await recordSlurm({ nodeSets: { hb: { vmSize: "Standard_HB120rs_v2", maxNodes: 1 } } });
    assert.equal(stack.inputs("NodeSet").spec.slurmd.resources.cpu, "118");
    assert.deepEqual(["2000m", "2500m", "3072Mi", "3073Mi", "2048Gi", "1048576Mi", 8].map(canonicalQuantity), [
      ...["2", "2500m", "3Gi", "3073Mi", "2Ti", "1Ti", "8"],
    ]);
  });

  it("restarts no worker when only the spelling of a quantity changes", async () => {
    const { resources } = await recordPlatform(LARGE);
    const withGpus = (count) => {
      const copy = structuredClone(resources);
      copy.find(({ inputs }) => inputs.spec?.gpu?.enabled).inputs.spec.slurmd.resources["nvidia.com/gpu"] = count;
      return compare(copy, resources).map(({ impact }) => impact);
    };
    assert.deepEqual([withGpus(4), withGpus(2)], [["safe"], ["interrupts"]]);
  });

  it("with GPUs has the GPU resource, a GRES, a topology label and the GPU Operator", async () => {
    const stack = await recordPlatform(LARGE);
    const { spec } = stack.inputs("NodeSet", "gpu");
    const pool = stack.inputs("AgentPool", "gpu");
    assert.deepEqual([spec.gpu.enabled, spec.slurmd.resources["nvidia.com/gpu"]], [true, "4"]);
    assert.match(spec.nodeConfig.static, / Gres=gpu:4( |$)/);
    assert.deepEqual([pool.gpuProfile.driver, pool.nodeLabels], ["None", { "topology.nebius.com/tier-1": "gpu" }]);
    assert.deepEqual(
      [stack, await recordPlatform(SMALL)].map((recording) => recording.all("Release", "gpu-operator").length),
      [1, 0],
    );
  });
});
