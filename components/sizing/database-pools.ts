// Whether a node pool can run a database. The components' checks and the rule database-fits-pool both ask this.
import { reserved } from "../catalog/aks";
import type { VmSize } from "../catalog/vm-sizes";

/** What a database's servers need of a node pool. A need that is left out is not checked. */
export interface ServerNeeds {
  /** The number of servers that may not share a node. */
  readonly nodes?: number;
  /** The memory that one server requests. */
  readonly memoryMiB?: number;
  /** The SKU of a server's managed disk, or the name of a built-in storage class such as `managed-csi-premium`. */
  readonly diskSku?: string;
}

/** What a node pool offers. */
export interface PoolOffer {
  /** The most nodes that the pool can have. */
  readonly nodes: number;
  /** Absent if the VM size is not in the catalog. */
  readonly size?: VmSize;
  /** The memory that a pod can request of one node. Absent if it is not known. */
  readonly memoryMiB?: number;
  /** Whether the pool is known to be in no availability zone. */
  readonly isZoneless: boolean;
}

export type PoolMisfit = "tooFewNodes" | "tooLittleMemory" | "noPremiumStorage" | "noZone";

/** Every reason why a server would stay pending on this pool. Nothing is reported for a value that is not known. */
export function poolMisfits(needs: ServerNeeds, pool: PoolOffer): PoolMisfit[] {
  const { nodes = 0, memoryMiB = 0, diskSku = "" } = needs;
  const misfits: PoolMisfit[] = [];
  if (nodes > pool.nodes) misfits.push("tooFewNodes");
  if (memoryMiB > (pool.memoryMiB ?? Infinity)) misfits.push("tooLittleMemory");
  if (/premium/i.test(diskSku) && pool.size?.premiumDisks === false) misfits.push("noPremiumStorage");
  if (diskSku.toLowerCase() === "premiumv2_lrs" && pool.isZoneless) misfits.push("noZone");
  return misfits;
}

/**
 * An upper bound on a node's allocatable memory, for judging any cluster without false alarms. `schedulable` is lower,
 * because it also leaves room for the kernel and for the DaemonSets that this package installs.
 */
export function maxAllocatableMiB(size: VmSize, maxPods: number): number {
  return size.memoryGiB * 1024 - reserved(size, maxPods).memoryMiB;
}
