// The definition of a node set's nodes in slurm.conf.
import type { VmSize } from "../catalog/vm-sizes";
import { sizeOf } from "../sizing/hardware";
import { sortedUnique } from "../util/collections";
import type { WorkerSettings } from "./args";
import type { NodeSetSpec } from "./resource-types";

export function nodeConfig(set: WorkerSettings): NodeSetSpec["nodeConfig"] {
  const size = sizeOf(set);
  return { static: hardwareParameters(size).join(" "), features: features(size, set) };
}

/**
 * The hardware parameters of a node's line in slurm.conf. Soperator derives only the memory. Slurm detects the cores
 * near each GPU, which are those of its NUMA node, and marks the node as invalid unless they make up one socket or all
 * of them. So each NUMA node is declared as a socket.
 */
function hardwareParameters({ vCpus, sockets, numaNodes = sockets, threadsPerCore, gpus }: VmSize): string[] {
  return [
    "Boards=1",
    `SocketsPerBoard=${numaNodes}`,
    `CoresPerSocket=${vCpus / numaNodes / threadsPerCore}`,
    `ThreadsPerCore=${threadsPerCore}`,
    // Slurm allocates the nodes of lowest weight first, which keeps small jobs off large nodes and GPU nodes.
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
    ...Object.entries(has).flatMap(([feature, isPresent]) => (isPresent ? [feature] : [])),
    ...(set.features ?? []),
  ]);
}
