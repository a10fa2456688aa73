import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf, sizeOfPool } from "../../../reading/aks";

export const gpuPoolSurge: ResourceRule = {
  id: "gpu-pool-surge",
  level: "advisory",
  severity: "medium",
  reason:
    "An AKS upgrade first adds surge nodes, and fails when the vCPU quota or the capacity reservation has no room " +
    "for them, which is common with GPU sizes.",
  fix: 'Set upgradeSettings.maxSurge to "0", and upgradeSettings.maxUnavailable to "1" or more.',
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource)) {
      const surge = pool.at("upgradeSettings.maxSurge");
      const isScarce = Boolean(sizeOfPool(pool)?.gpus) || pool.at("capacityReservationGroupID").isSet;
      if (isScarce && pool.at("scaleSetPriority").isNot("Spot") && surge.isNot("0", "0%"))
        yield surge.violation("Upgrading this node pool requires extra VMs of a GPU or reserved size.");
    }
  },
};
