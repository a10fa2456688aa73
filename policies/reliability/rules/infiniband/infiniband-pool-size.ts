import { AKS, DEFAULT_SURGE, withSurge } from "../../../../components/catalog/aks";
import { isRdmaSize } from "../../../../components/catalog/hardware";
import type { ResourceRule } from "../../../engine/rule";
import { mostNodes, POOL_KINDS, poolsOf } from "../../../reading/aks";

export const infinibandPoolSize: ResourceRule = {
  id: "infiniband-pool-size",
  level: "mandatory",
  severity: "high",
  reason:
    `An InfiniBand node pool is a single placement group, which holds at most ${AKS.placementGroupSize.onRequest} ` +
    "VMs.",
  fix: 'Split the node pool, or set upgradeSettings.maxSurge to "0" so that upgrades add no nodes.',
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource)) {
      const surge = pool.at("upgradeSettings.maxSurge");
      const hasNoSurge = surge.isUnknown || pool.at("scaleSetPriority").is("Spot");
      const vms = withSurge(mostNodes(pool), hasNoSurge ? "0" : (surge.text() ?? DEFAULT_SURGE));
      if (isRdmaSize(pool.at("vmSize").text() ?? "") && vms > AKS.placementGroupSize.onRequest)
        yield pool.at("vmSize").violation(`This InfiniBand node pool can reach ${vms} VMs, including surge nodes.`);
    }
  },
};
