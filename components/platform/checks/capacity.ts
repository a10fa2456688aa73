import { peakNodes, peeredRanges } from "../../azure";
import { DEFAULT_RANGES, planAddresses } from "../../catalog/addresses";
import { MAX_PODS, schedulable } from "../../catalog/aks";
import { vmSize } from "../../catalog/vm-sizes";
import { accountingWorkloads, analyticsWorkloads } from "../../data";
import { firstUnplaced, type Workload } from "../../sizing/bin-packing";
import { CONTAINERS, controlPlaneWorkloads } from "../../slurm";
import { describeCapacity } from "../../util/capacity";
import { overlapErrors } from "../../validation/addresses";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { cacheWorkloads } from "../caches";
import type { PlatformSettings } from "../settings";

/** An allowance for the operators, in pods of a typical size. */
const OPERATORS: Workload = { name: "the operators", replicas: 3, milliCpus: 500, memoryMiB: 1024 };

/** The pod and service ranges must not overlap the virtual network or any peered one. */
export function rangeOverlapErrors({ network, kubernetes }: PlatformSettings): ValidationError[] {
  const others = [
    { path: ["addressSpace"], text: network.addressSpace ?? DEFAULT_RANGES.addressSpace },
    ...peeredRanges(network),
  ];
  return (["podCidr", "serviceCidr"] as const).flatMap((key) => {
    const own = { path: ["kubernetes", key], text: kubernetes[key] };
    return others.flatMap(({ path, text }) => {
      const other = { path: ["network", ...path], text };
      // Report the error at a range that the user set, not at a default.
      return overlapErrors(own.text === DEFAULT_RANGES[key] ? [own, other] : [other, own]);
    });
  });
}

export function subnetCapacityErrors({ network, kubernetes, nodeSets }: PlatformSettings): ValidationError[] {
  const { addressSpace = DEFAULT_RANGES.addressSpace } = network;
  const { nodeCapacity } = planAddresses(addressSpace);
  const nodes = peakNodes(kubernetes, nodeSets);
  const message = `This holds ${nodeCapacity} nodes, and the pools reach ${nodes} in an upgrade. Use a wider range.`;
  return errorIf(nodes > nodeCapacity, ["network", "addressSpace"], addressSpace, message);
}

/** Refuses settings that would leave a pod Pending forever. */
export function servicePoolErrors(settings: PlatformSettings): ValidationError[] {
  const { kubernetes, login, accounting, analytics } = settings;
  const { servicePool } = kubernetes;
  const node = schedulable(vmSize(servicePool.vmSize), MAX_PODS.shared);
  const workloads = [
    OPERATORS,
    ...controlPlaneWorkloads(login, settings),
    ...(settings.monitoring.exporter ? [{ name: "the exporter", replicas: 1, ...CONTAINERS.exporter }] : []),
    ...cacheWorkloads(settings),
    ...(accounting.external ? [] : accountingWorkloads(accounting)),
    ...(analytics.enabled ? analyticsWorkloads(analytics) : []),
  ];
  const unplaced = firstUnplaced(workloads, node, servicePool.nodes);
  if (!unplaced) return [];

  const offer = describeCapacity(node);
  if (unplaced.name === "login" && unplaced.memoryMiB > node.memoryMiB) {
    const message =
      `A node of kubernetes.servicePool has only ${offer} for pods. ` + "Lower this, or choose a larger vmSize there.";
    return [invalid(["login", "memoryGiB"], login.memoryGiB, message)];
  }
  const message =
    `Each node has ${offer} for pods, which leaves no room for ${unplaced.name} ` +
    `(${describeCapacity(unplaced)}) beside the other pods. ` +
    "Add nodes, choose a larger vmSize, or give the databases less memory.";
  return [invalid(["kubernetes", "servicePool"], servicePool, message)];
}
