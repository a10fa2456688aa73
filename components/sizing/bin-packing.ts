import type { Capacity } from "../util/capacity";

/** Identical pods, each of which requests this capacity. */
export interface Workload extends Capacity {
  readonly name: string;
  readonly replicas: number;
  /** Whether the pods have a required anti-affinity, so that no two can share a node. */
  readonly apart?: boolean;
}

/** Packs the pods onto the nodes, largest first, and returns the first workload that finds no room. */
export function firstUnplaced(workloads: readonly Workload[], node: Capacity, nodes: number): Workload | undefined {
  const free = Array.from({ length: nodes }, () => ({ ...node, workloads: new Set<Workload>() }));
  const pods = workloads.flatMap((workload) => Array<Workload>(workload.replicas).fill(workload));
  for (const pod of pods.sort((a, b) => b.memoryMiB - a.memoryMiB)) {
    // The Kubernetes scheduler prefers the least allocated node.
    const [host] = free
      .filter((room) => room.milliCpus >= pod.milliCpus && room.memoryMiB >= pod.memoryMiB)
      .filter((room) => !(pod.apart && room.workloads.has(pod)))
      .sort((a, b) => b.memoryMiB - a.memoryMiB);
    if (!host) return pod;
    host.milliCpus -= pod.milliCpus;
    host.memoryMiB -= pod.memoryMiB;
    host.workloads.add(pod);
  }
  return undefined;
}
