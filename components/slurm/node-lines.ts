// What slurm.conf says of a set's nodes.
import { sizeOf, type MachineArgs } from "../catalog/hardware";
import type { VmSize } from "../catalog/vm-sizes";
import { sortedEntries, sortedUnique } from "../util/collections";
import type { Warning } from "../validation/warnings";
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

export function numaWarnings(nodeSets: Record<string, MachineArgs>): Warning[] {
  const isGuessed = (set: MachineArgs): boolean => {
    const { gpus, numaNodes } = sizeOf(set);
    return gpus > 1 && numaNodes === undefined && set.hardware?.sockets === undefined;
  };
  return sortedEntries(nodeSets)
    .filter(([, set]) => isGuessed(set))
    .map(([name]) => ({
      rule: "unknown-numa-layout",
      path: ["nodeSets", name],
      message:
        "The NUMA layout of these VMs is not known, and Slurm marks a node with several GPUs invalid unless each NUMA node is a socket. Set hardware.sockets to their number of NUMA nodes.",
    }));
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
