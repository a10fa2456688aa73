// How much the stack provides, and therefore costs.
import { TOKENS } from "../../../../components/catalog/resource-types";
import { findVmSize } from "../../../../components/catalog/vm-sizes";
import { sum } from "../../../../components/util/collections";
import { counted, listed } from "../../../../components/util/prose";
import { GIB } from "../../../../components/util/quantities";
import { clickHouseServers, mariaDbServers, type DatabaseServers } from "../../database-servers";
import { nodePoolsOf, type NodePool } from "../../node-pools";
import { numberAt, textAt } from "../../values";
import type { Comparable } from "../change";
import { drainedNodeSets } from "../node-sets";
import { ofType, physicalName, type Resources } from "../resources";
import { members, value, values, type Aspect } from "./callout";

/** For each type of share: the input that holds its size, and the GiB in one unit of it. */
const SHARE_SIZES = [
  [TOKENS.FileShare, "shareQuota", 1],
  [TOKENS.NetAppVolume, "usageThreshold", 1 / GIB],
  [TOKENS.Lustre, "storageCapacityTiB", 1024],
] as const;

export const CAPACITY: readonly Aspect[] = [
  value("Nodes in all pools", (resources) => total(nodePoolsOf(resources), () => 1)),
  value("CPUs in all pools", (resources) => total(nodePoolsOf(resources), (vmSize) => findVmSize(vmSize)?.vCpus)),
  value("GPUs in all pools", (resources) => total(nodePoolsOf(resources), (vmSize) => findVmSize(vmSize)?.gpus)),
  values("Node pools", (resources) =>
    nodePoolsOf(resources).map(({ name, vmSize, spot, minNodes, maxNodes }) => [
      `Node pool ${name}`,
      `${span(minNodes, maxNodes)} x ${vmSize}${spot ? ", spot" : ""}`,
    ]),
  ),
  members("Drained node sets", "node set", (resources) => drainedNodeSets(resources).map(physicalName)),
  value("Login nodes", (resources) =>
    ofType(resources, TOKENS.SlurmCluster)
      .map(({ inputs }) => numberAt(inputs, "spec.slurmNodes.login.size") ?? 0)
      .join(" and "),
  ),
  values("VMs", (resources) =>
    ofType(resources, TOKENS.VirtualMachine).map((machine) => [
      `VM ${physicalName(machine)}`,
      textAt(machine.inputs, "hardwareProfile.vmSize") ?? "",
    ]),
  ),
  values("Shares", sharesOf),
  values("Databases", (resources) => [
    ...ofType(resources, TOKENS.MariaDb).map(mariaDbOf),
    ...ofType(resources, TOKENS.ClickHouse).map(clickHouseOf),
  ]),
];

/** A saved plan does not describe a VM size that the catalog lacks, so its pool is named instead of counted. */
function total(pools: readonly NodePool[], perNode: (vmSize: string) => number | undefined): string {
  const sumOf = (bound: "minNodes" | "maxNodes"): number =>
    sum(pools.map((pool) => pool[bound] * (perNode(pool.vmSize) ?? 0)));
  const uncounted = pools.filter(({ vmSize }) => perNode(vmSize) === undefined).map(({ name }) => name);
  const min = sumOf("minNodes");
  const max = sumOf("maxNodes");
  const figure = min === max ? String(max) : `${max} (${min} always on)`;
  return figure + (uncounted.length > 0 ? `, not counting ${listed(uncounted)}` : "");
}

function span(min: number, max: number): string {
  return min === max ? String(max) : `${min} to ${max}`;
}

function sharesOf(resources: Resources): [string, string][] {
  return SHARE_SIZES.flatMap(([token, key, gibPerUnit]) =>
    ofType(resources, token).map((share): [string, string] => {
      const size = numberAt(share.inputs, key);
      const iops = numberAt(share.inputs, "provisionedIops");
      const throughput = numberAt(share.inputs, "provisionedBandwidthMibps");
      const figures = [
        size === undefined ? "an unknown size" : `${size * gibPerUnit} GiB`,
        iops && `${iops} IOPS`,
        throughput && `${throughput} MiB/s`,
      ];
      return [`Share ${physicalName(share)}`, figures.filter(Boolean).join(", ")];
    }),
  );
}

function mariaDbOf(database: Comparable): [string, string] {
  const servers = mariaDbServers(database.inputs);
  return [`MariaDB ${physicalName(database)}`, describeServers(counted(servers.replicas, "server"), servers)];
}

function clickHouseOf(database: Comparable): [string, string] {
  const servers = clickHouseServers(database.inputs);
  const layout = `${counted(servers.shards, "shard")} of ${counted(servers.replicas, "replica")}`;
  return [`ClickHouse ${physicalName(database)}`, describeServers(layout, servers)];
}

function describeServers(layout: string, { memory, disk }: DatabaseServers): string {
  return [layout, memory && `${memory} of memory`, disk ? `${disk} of disk` : "no disk"].filter(Boolean).join(", ");
}
