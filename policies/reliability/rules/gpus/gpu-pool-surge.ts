import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf, sizeOfPool } from "../../../reading/aks";

export const gpuPoolSurge: ResourceRule = {
  id: "gpu-pool-surge",
  level: "advisory",
  severity: "medium",
  reason:
    "An upgrade first adds nodes, and stops if the quota or the reservation has no room for them, as is usual with GPUs.",
  fix: 'Set upgradeSettings.maxSurge to "0", and give maxUnavailable.',
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource)) {
      const surge = pool.at("upgradeSettings.maxSurge");
      const isScarce = Boolean(sizeOfPool(pool)?.gpus) || pool.at("capacityReservationGroupID").isSet;
      if (isScarce && pool.at("scaleSetPriority").isNot("Spot") && surge.isNot("0", "0%"))
        yield surge.violation("An upgrade needs spare VMs of this size.");
    }
  },
};
