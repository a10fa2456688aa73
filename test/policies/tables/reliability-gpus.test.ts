import { agentPool, aksCluster, HELM_FORMS, object, ON_POOL, POOL_FORMS } from "./reliability-support";
import { describeRule } from "./rows";

const GPU_SIZE = "Standard_NC24ads_A100_v4";
const INFINIBAND_SIZE = "Standard_HB176rs_v4";

/** Declares a test for each way to install the GPU Operator with these driver values, next to other resources. */
function reportsGpuOperator(reportsCase, driver, others, path) {
  for (const { form, helm } of HELM_FORMS)
    reportsCase(form, [helm({ chart: "gpu-operator", values: { driver } }), ...others], path);
}

describe("the tables of the GPU and InfiniBand rules", () => {
  describeRule("driver-upgrades", ({ reportsCase }) => {
    reportsGpuOperator(reportsCase, {}, [object("NodeSet")], "values.driver.upgradePolicy.autoUpgrade");
    const path = "spec.ofedDriver.upgradePolicy.autoUpgrade";
    reportsCase("a NicClusterPolicy", [object("NicClusterPolicy", { [path]: true }), object("NodeSet")], path);
  });

  describeRule("gpu-driver", ({ reportsCase }) => {
    const operator = HELM_FORMS[0].helm({ chart: "gpu-operator" });
    for (const { form, pool, at } of POOL_FORMS)
      reportsCase(`two drivers on ${form}`, [operator, pool({ vmSize: GPU_SIZE })], `${at}gpuProfile.driver`);
  });

  describeRule("gpu-driver-version", ({ reportsCase }) => {
    reportsGpuOperator(reportsCase, {}, [object("NodeSet")], "values.driver.version");
  });

  describeRule("gpu-peer-memory", ({ reportsCase }) => {
    reportsGpuOperator(
      reportsCase,
      { rdma: { enabled: true } },
      [agentPool({ vmSize: GPU_SIZE })],
      "values.driver.rdma.enabled",
    );
  });

  describeRule("gpu-pod-eviction", ({ reportsCase }) => {
    const driver = { rdma: { enabled: true }, upgradePolicy: { autoUpgrade: false } };
    reportsGpuOperator(
      reportsCase,
      driver,
      [agentPool({ vmSize: GPU_SIZE, enableAutoScaling: true })],
      "values.driver.manager.env",
    );
  });

  describeRule("gpu-pool-surge", ({ reportsCase, acceptsCase }) => {
    for (const { form, pool, at } of POOL_FORMS)
      reportsCase(`the default surge of ${form}`, pool({ vmSize: GPU_SIZE }), `${at}upgradeSettings.maxSurge`);
    for (const maxSurge of ["0", "0%"])
      acceptsCase(`maxSurge ${maxSurge}`, agentPool({ vmSize: GPU_SIZE, upgradeSettings: { maxSurge } }));
  });

  describeRule("gpu-sockets", ({ reportsCase, acceptsCase }) => {
    const path = "spec.nodeConfig.static";
    for (const [size, numaNodes] of Object.entries({
      NC48ads_A100_v4: 2,
      NC96ads_A100_v4: 4,
      ND96asr_v4: 4,
      ND96amsr_A100_v4: 4,
      ND96isr_H100_v5: 2,
      ND96isr_H200_v5: 2,
    })) {
      const stack = (sockets) => [
        agentPool({ vmSize: `Standard_${size}` }),
        object("NodeSet", { "spec.gpu.enabled": true, "spec.nodeSelector": ON_POOL, [path]: `Sockets=${sockets}` }),
      ];
      acceptsCase(`${numaNodes} sockets on ${size}`, stack(numaNodes));
      reportsCase(`1 socket on ${size}`, stack(1), path);
    }
    acceptsCase("1 socket on a node pool that is labelled as having one GPU", [
      agentPool({ vmSize: "Standard_NC48ads_A100_v4", nodeLabels: { "azure-slurm/gpus": "1" } }),
      object("NodeSet", { "spec.gpu.enabled": true, "spec.nodeSelector": ON_POOL, [path]: "Sockets=1" }),
    ]);
  });

  describeRule("infiniband-driver", ({ reportsCase, acceptsCase }) => {
    const stack = (fields) => [
      agentPool({ vmSize: INFINIBAND_SIZE, ...fields }),
      object("NicClusterPolicy", { "spec.ofedDriver": {} }),
      object("NodeSet", { "spec.nodeSelector": ON_POOL }),
    ];
    acceptsCase("the GPU taint", stack({ nodeTaints: ["nvidia.com/gpu=present:NoSchedule"] }));
    reportsCase("another taint", stack({ nodeTaints: ["team=a:NoSchedule"] }), "spec.nodeSelector", "taint team");
    reportsCase("the Spot taint", stack({ scaleSetPriority: "Spot" }), "spec.nodeSelector", "scalesetpriority");
    for (const size of ["HB120rs_v3", "HB176rs_v4", "HB368rs_v5", "HX176rs", "ND96asr_v4", "ND96isr_H100_v5", "HB60rs"])
      reportsCase(
        `${size} without a driver`,
        [aksCluster(), agentPool({ vmSize: `Standard_${size}` }), object("NodeSet", { "spec.nodeSelector": ON_POOL })],
        "spec.nodeSelector",
      );
  });

  describeRule("infiniband-one-zone", ({ reportsCase, acceptsCase }) => {
    const availabilityZones = ["1", "2"];
    for (const { form, pool, at } of POOL_FORMS)
      for (const vmSize of [INFINIBAND_SIZE, "Standard_ND96isr_H100_v5"])
        reportsCase(`${vmSize} in ${form}`, pool({ vmSize, availabilityZones }), `${at}availabilityZones`);
    acceptsCase("a size without InfiniBand", agentPool({ vmSize: GPU_SIZE, availabilityZones }));
  });

  describeRule("infiniband-pool-size", ({ reportsCase, acceptsCase }) => {
    for (const { form, pool, at } of POOL_FORMS) {
      const sized = (count) => pool({ vmSize: INFINIBAND_SIZE, count, "upgradeSettings.maxSurge": "1" });
      acceptsCase(`299 nodes and a surge node in ${form}`, sized(299));
      reportsCase(`300 nodes and a surge node in ${form}`, sized(300), `${at}vmSize`);
    }
  });

  describeRule("nccl-topology", ({ reportsCase, acceptsCase }) => {
    const stack = (size) => [
      agentPool({ vmSize: `Standard_${size}` }),
      object("NodeSet", { "spec.nodeSelector": ON_POOL }),
    ];
    for (const size of ["ND96asr_v4", "ND96amsr_A100_v4", "ND96isr_H100_v5", "ND96isr_H200_v5"])
      reportsCase(size, stack(size), "spec.slurmd.volumes.jailSubMounts");
    acceptsCase("NC96ads_A100_v4", stack("NC96ads_A100_v4"));
  });
});
