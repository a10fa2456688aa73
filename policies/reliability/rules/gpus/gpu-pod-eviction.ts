import type { StackRule } from "../../../engine/rule";
import { everyPool, sizeOfPool } from "../../../reading/aks";
import { envValue, gpuDriverValues, HELM_KINDS } from "../../../reading/operators";

export const gpuPodEviction: StackRule = {
  id: "gpu-pod-eviction",
  level: "advisory",
  severity: "high",
  reason:
    "With driver.rdma enabled and autoUpgrade disabled, the GPU Operator cordons each new GPU node until its " +
    "InfiniBand driver is built, and the cluster autoscaler deletes the node before then.",
  fix: 'Set ENABLE_GPU_POD_EVICTION to "false" in driver.manager.env.',
  kinds: HELM_KINDS,
  *checkAmong(release, inventory) {
    const driver = gpuDriverValues(release);
    if (!driver?.at("upgradePolicy.autoUpgrade").isOff) return;
    // With no InfiniBand driver to wait for, the cordon lasts only seconds.
    if (!driver.at("rdma.enabled").isOn || !driver.at("rdma.useHostMofed").isNotOn) return;
    const env = driver.at("manager.env");
    const autoscales = everyPool(inventory).some((pool) => pool.at("enableAutoScaling").isOn && sizeOfPool(pool)?.gpus);
    if (autoscales && env.isWhole && envValue(env, "ENABLE_GPU_POD_EVICTION").isNotOff)
      yield env.violation("A GPU node pool autoscales, and the GPU Operator cordons its new nodes.");
  },
};
