import { AKS, DEFAULT_SURGE, nodesDuringUpgrade } from "../../catalog/aks";
import { findSize } from "../../sizing/hardware";
import { nodeCounts } from "../../sizing/node-groups";
import { sum } from "../../util/collections";
import type { PoolSettings } from "./args";
import type { FixedPools, WorkerPools } from "./settings";

const WITHOUT_SURGE = { maxSurge: "0", maxUnavailable: "25%" };

/** GPU quotas and capacity reservations seldom have room for surge nodes. A spot pool accepts no upgrade settings. */
export function upgradeSettings(pool: PoolSettings): { maxSurge: string } | undefined {
  if (pool.spot) return undefined;
  return findSize(pool)?.gpus || pool.capacityReservationGroupId ? WITHOUT_SURGE : { maxSurge: DEFAULT_SURGE };
}

/** The most nodes that a pool can have, surge nodes included. */
export function peakPoolNodes(pool: PoolSettings): number {
  const { maxSurge } = upgradeSettings(pool) ?? {};
  return nodesDuringUpgrade({ nodes: nodeCounts(pool).max, spot: pool.spot, maxSurge });
}

/** The most nodes that a cluster can have, surge nodes included. A pool with an invalid node count is left out. */
export function peakNodes({ systemPool, servicePool }: FixedPools, workerPools: WorkerPools): number {
  const hasValidCount = (pool: PoolSettings): boolean => {
    const { max } = nodeCounts(pool);
    return max > 0 && max <= AKS.maxNodesPerPool;
  };
  return sum([systemPool, servicePool, ...Object.values(workerPools)].filter(hasValidCount).map(peakPoolNodes));
}
