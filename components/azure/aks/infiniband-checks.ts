import { AKS } from "../../catalog/aks";
import { spansZones } from "../../catalog/regions";
import { isRdmaSize } from "../../catalog/vm-sizes";
import { findSize } from "../../sizing/hardware";
import { nodeCounts } from "../../sizing/node-groups";
import { sortedEntries } from "../../util/collections";
import { errorIf, type ValidationError } from "../../validation/errors";
import { nodeGroupErrors } from "../../validation/node-groups";
import { warningIf, type Warning } from "../../validation/warnings";
import type { PoolSettings } from "./args";
import type { WorkerPools } from "./settings";
import { peakPoolNodes } from "./surge";

const { byDefault, onRequest } = AKS.placementGroupSize;

/** An InfiniBand pool is one placement group, in one zone. */
export function infinibandErrors(pool: PoolSettings): ValidationError[] {
  const vms = placementGroupVms(pool);
  const tooLarge =
    `An InfiniBand pool holds at most ${onRequest} VMs, and this one reaches ${vms}, surge nodes included. ` +
    "Split the pool.";
  const splitsFabric = spansZones(pool.zones) && Boolean(findSize(pool)?.infinibandLinks);
  return [
    ...errorIf(vms > onRequest, [countKey(pool)], nodeCounts(pool).max, tooLarge),
    ...errorIf(splitsFabric, ["zones"], pool.zones, "An InfiniBand fabric does not span zones. Choose one zone."),
  ];
}

export function placementGroupWarnings(workerPools: WorkerPools): Warning[] {
  return sortedEntries(workerPools).flatMap(([name, pool]) => {
    const vms = placementGroupVms(pool);
    const message =
      `An InfiniBand pool holds ${byDefault} VMs by default, and this one reaches ${vms}, surge nodes included. ` +
      `Ask Azure support to raise the limit, which can go up to ${onRequest}, or split the pool.`;
    return warningIf(vms > byDefault, "large-placement-group", [name, countKey(pool)], message);
  });
}

/** 0 for a pool without InfiniBand, and for one whose size or node count is invalid. */
function placementGroupVms(pool: PoolSettings): number {
  return nodeGroupErrors(pool).length === 0 && isRdmaSize(pool.vmSize) ? peakPoolNodes(pool) : 0;
}

function countKey(pool: PoolSettings): keyof PoolSettings {
  return pool.nodes === undefined ? "maxNodes" : "nodes";
}
