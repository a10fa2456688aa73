// What slurm.conf says of a set's nodes.
import { sizeOf } from "../catalog/hardware";
import type { VmSize } from "../catalog/vm-sizes";
import { sortedUnique } from "../util/collections";
import type { WorkerSettings } from "./args";
import type { NodeSetSpec } from "./resource-types";

export function nodeConfig(set: WorkerSettings): NodeSetSpec["nodeConfig"] {
  const size = sizeOf(set);
  return { static: hardwareWords(size).join(" "), features: features(size, set) };
}

/**
 * Soperator derives only the memory. Slurm finds the cores near each GPU, which are those of its NUMA node, and takes a
 * node for invalid unless they are one socket or all. So it is told that each NUMA node is a socket.
 */
function hardwareWords({ vCpus, sockets, numaNodes = sockets, threadsPerCore, gpus }: VmSize): string[] {
  return [
    "Boards=1",
    `SocketsPerBoard=${numaNodes}`,
    `CoresPerSocket=${vCpus / numaNodes / threadsPerCore}`,
    `ThreadsPerCore=${threadsPerCore}`,
    // Slurm fills the lightest nodes first, which keeps small jobs off large nodes and GPUs.
    `Weight=${vCpus + 1000 * gpus}`,
    ...(gpus > 0 ? [`Gres=gpu:${gpus}`] : []),
    ...(numaNodes === sockets ? [] : ["Parameters=numa_node_as_socket"]),
  ];
}

function features(size: VmSize, set: WorkerSettings): string[] {
  const has = { gpu: size.gpus > 0, infiniband: size.infinibandLinks > 0, nvme: size.localNvme, spot: set.spot };
  return sortedUnique([
    size.name.toLowerCase().replace("standard_", ""),
    ...(size.gpuModel === undefined ? [] : [size.gpuModel]),
    ...Object.entries(has).flatMap(([feature, isThere]) => (isThere ? [feature] : [])),
    ...(set.features ?? []),
  ]);
}
