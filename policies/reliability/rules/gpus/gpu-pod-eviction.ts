import type { StackRule } from "../../../engine/rule";
import { everyPool, sizeOfPool } from "../../../reading/aks";
import { envValue, gpuDriverValues, HELM_KINDS } from "../../../reading/operators";

export const gpuPodEviction: StackRule = {
  id: "gpu-pod-eviction",
  level: "advisory",
  severity: "high",
  reason:
    "With driver.rdma on and autoUpgrade off, each new GPU node is cordoned until its InfiniBand driver is built, and the autoscaler deletes it before that.",
  fix: 'Set ENABLE_GPU_POD_EVICTION to "false" in driver.manager.env.',
  kinds: HELM_KINDS,
  *checkAmong(release, inventory) {
    const driver = gpuDriverValues(release);
    if (!driver?.at("upgradePolicy.autoUpgrade").isOff) return;
    // With no InfiniBand driver to wait for, the cordon lasts only seconds.
    if (!driver.at("rdma.enabled").isOn || !driver.at("rdma.useHostMofed").isNotOn) return;
    const env = driver.at("manager.env");
    const scales = everyPool(inventory).some((pool) => pool.at("enableAutoScaling").isOn && sizeOfPool(pool)?.gpus);
    if (scales && env.isWhole && envValue(env, "ENABLE_GPU_POD_EVICTION").isNotOff)
      yield env.violation("A GPU pool scales, and its new nodes are cordoned.");
  },
};
