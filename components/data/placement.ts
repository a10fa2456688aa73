// Checks a database against its node pool. Kubernetes accepts a mismatch, and then leaves the pod pending forever.
import { MAX_PODS, schedulable } from "../catalog/aks";
import { findVmSize } from "../catalog/vm-sizes";
import type { PoolShape } from "../common/kubernetes";
import { firstUnplaced, type Workload } from "../sizing/bin-packing";
import { poolMisfits, type PoolMisfit } from "../sizing/database-pools";
import { describeCapacity } from "../util/capacity";
import { sum } from "../util/collections";
import { errorIf, invalid, type ValidationError } from "../validation/errors";
import { serverCapacity, type DatabaseSettings } from "./database";
import { diskSku, isNodeLocal } from "./disks";

type Servers = DatabaseSettings & { readonly replicas?: number };

/** A database's arguments, of whose `placement` only the description of the pool is read. */
export interface OnPool {
  placement?: { readonly pool?: PoolShape };
}

/** What messages call the node pool of a database that is used alone. */
export const OWN_POOL_NAME = "placement.pool";

/** Finds what the pool cannot give to each single server. `poolName` is what the messages call the pool. */
export function placementErrors(database: Servers, pool: PoolShape, poolName: string): ValidationError[] {
  const size = findVmSize(pool.vmSize);
  if (!size) return [];
  const { replicas = 1, memoryGiB, storage } = database;
  const sku = isNodeLocal(storage) ? undefined : diskSku(storage);
  const node = schedulable(size, MAX_PODS.shared);
  const zoneCount = new Set(pool.zones).size;
  const errorFor: Record<PoolMisfit, ValidationError> = {
    tooFewNodes: invalid(
      ["replicas"],
      replicas,
      `Each replica needs its own node, and ${poolName} has ${pool.nodes}. Lower this, or add nodes to the pool.`,
    ),
    tooLittleMemory: invalid(
      ["memoryGiB"],
      memoryGiB,
      `A node of ${poolName} has only ${describeCapacity(node)} for pods. Lower this, or use a larger vmSize there.`,
    ),
    noPremiumStorage: invalid(
      ["storage", "sku"],
      sku,
      `The VM size ${size.name} of ${poolName} does not support premium storage. ` +
        'Choose a StandardSSD SKU, or give the pool a VM size with an "s" in its name.',
    ),
    noZone: invalid(
      ["storage", "sku"],
      sku,
      `A Premium SSD v2 attaches only to a VM in an availability zone, and ${poolName} is in none. ` +
        "Set zones, or choose Premium_LRS.",
    ),
  };
  const misfits = poolMisfits(
    { nodes: replicas, memoryMiB: serverCapacity(database).memoryMiB, diskSku: sku },
    { nodes: pool.nodes, size, memoryMiB: node.memoryMiB, isZoneless: zoneCount === 0 },
  );
  const emptyZone =
    `An LRS disk stays in one zone, and the ${pool.nodes} nodes of ${poolName} leave one of its ${zoneCount} zones ` +
    "empty. Choose a ZRS disk, or add nodes to the pool.";
  return [
    ...misfits.map((misfit) => errorFor[misfit]),
    ...errorIf(sku?.endsWith("_LRS") === true && zoneCount > pool.nodes, ["storage", "sku"], sku, emptyZone),
  ];
}

/** Checks that the pool has room for all of a database's pods at once. Their counts and sizes must be valid. */
export function poolCapacityErrors(workloads: readonly Workload[], pool: PoolShape): ValidationError[] {
  const size = findVmSize(pool.vmSize);
  if (!size || Number.isNaN(pool.nodes)) return [];
  // No more nodes than pods are needed, however many the pool claims to have.
  const nodes = Math.min(pool.nodes, sum(workloads.map(({ replicas }) => replicas)));
  const unplaced = firstUnplaced(workloads, schedulable(size, MAX_PODS.shared), nodes);
  if (!unplaced) return [];
  const message = `The pool has no room left for ${unplaced.name}. Add nodes, or choose a larger vmSize.`;
  return [invalid(["placement", "pool"], pool, message)];
}
