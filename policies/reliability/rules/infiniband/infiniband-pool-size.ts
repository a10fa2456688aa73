import { AKS } from "../../../../components/catalog/aks";
import { isRdmaSize } from "../../../../components/catalog/vm-sizes";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";
import { peakNodeCount } from "../../../reading/surge";

export const infinibandPoolSize: ResourceRule = {
  id: "infiniband-pool-size",
  level: "mandatory",
  severity: "high",
  reason: `An InfiniBand node pool is one placement group, which holds at most ${AKS.placementGroupSize.onRequest} VMs.`,
  fix: 'Split the node pool, or set upgradeSettings.maxSurge to "0" so that upgrades add no nodes.',
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource)) {
      const vms = peakNodeCount(pool);
      if (isRdmaSize(pool.at("vmSize").text() ?? "") && vms > AKS.placementGroupSize.onRequest)
        yield pool.at("vmSize").violation(`This InfiniBand node pool can reach ${vms} VMs, including surge nodes.`);
    }
  },
};
