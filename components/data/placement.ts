// Storage and placement are checked together, because Kubernetes answers a mismatch with a pod that waits for ever.
import type { input } from "@pulumi/kubernetes/types";
import { describeCapacity, firstUnplaced, MAX_PODS, schedulable, type Workload } from "../catalog/aks";
import { findVmSize, type VmSize } from "../catalog/vm-sizes";
import type { PoolShape } from "../common/kubernetes";
import { errorIf, invalid, type ValidationError } from "../validation/errors";
import { serverCapacity, type DatabaseScope, type DatabaseSettings } from "./database";
import { DiskSku, diskSku, isNodeLocal } from "./disks";

type Placed = DatabaseSettings & { readonly replicas?: number };

/** What the pool cannot give to one database's servers. `poolPath` is what messages call the pool. */
export function placementErrors(database: Placed, pool: PoolShape, poolPath: string): ValidationError[] {
  const size = findVmSize(pool.vmSize);
  if (!size) return [];
  const { replicas = 1, memoryGiB } = database;
  const node = schedulable(size, MAX_PODS.shared);
  const crowded = `Each replica needs a node to itself, and ${poolPath} has ${pool.nodes}. Lower this, or add nodes there.`;
  const tooLarge = `A node of ${poolPath} has only ${describeCapacity(node)} for pods. Lower this, or choose a larger vmSize there.`;
  return [
    ...errorIf(replicas > pool.nodes, ["replicas"], replicas, crowded),
    ...errorIf(serverCapacity(database).memoryMiB > node.memoryMiB, ["memoryGiB"], memoryGiB, tooLarge),
    ...(isNodeLocal(database.storage) ? [] : diskErrors(diskSku(database.storage), size, pool, poolPath)),
  ];
}

function diskErrors(sku: DiskSku, size: VmSize, { nodes, zones = [] }: PoolShape, poolPath: string): ValidationError[] {
  const refuse = (message: string): ValidationError[] => [invalid(["storage", "sku"], sku, message)];
  const zoneCount = new Set(zones).size;
  if (sku.startsWith("Premium") && !size.premiumDisks) {
    return refuse(
      `${size.name} of ${poolPath} cannot attach a premium disk. Choose a StandardSSD, or a size with an "s" there.`,
    );
  }
  if (sku === DiskSku.PremiumV2Lrs && zoneCount === 0) {
    return refuse(
      `This disk attaches only to a VM in a zone, and ${poolPath} is in none. Set zones, or choose Premium_LRS.`,
    );
  }
  if (sku.endsWith("_LRS") && zoneCount > nodes) {
    return refuse(
      `This disk stays in one zone, and the ${nodes} nodes of ${poolPath} leave one of its ${zoneCount} zones empty. ` +
        "Choose a ZRS disk, or add nodes there.",
    );
  }
  return [];
}

/** The checks of a database that is used alone, for a placement that describes its pool. */
export function ownPlacementErrors(
  database: Placed & DatabaseScope,
  workloads: readonly Workload[],
): ValidationError[] {
  const { pool } = database.placement ?? {};
  const size = pool && findVmSize(pool.vmSize);
  if (!size) return [];
  const errors = placementErrors(database, pool, "placement.pool");
  if (errors.length > 0) return errors;
  const unplaced = firstUnplaced(workloads, schedulable(size, MAX_PODS.shared), pool.nodes);
  const message = `These nodes have no room for all of ${unplaced?.name ?? ""}. Add nodes, or choose a larger vmSize.`;
  return errorIf(unplaced !== undefined, ["placement", "pool"], pool, message);
}

/** Spreads pods evenly over what a node label tells apart. It is a wish, so that it can keep no pod waiting. */
export function spreadOver(
  topologyKey: "topology.kubernetes.io/zone" | "kubernetes.io/hostname",
  matchLabels: Record<string, string>,
): input.core.v1.TopologySpreadConstraint {
  return { topologyKey, maxSkew: 1, whenUnsatisfiable: "ScheduleAnyway", labelSelector: { matchLabels } };
}
