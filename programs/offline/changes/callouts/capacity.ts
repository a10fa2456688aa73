// How much the stack provides, and therefore costs.
import { TOKENS } from "../../../../components/catalog/resource-types";
import { findVmSize } from "../../../../components/catalog/vm-sizes";
import { sum } from "../../../../components/util/collections";
import { GIB } from "../../../../components/util/quantities";
import { numberAt, textAt, valueAt } from "../../values";
import type { Comparable } from "../change";
import { drainedNodeSets } from "../node-sets";
import { listAt, ofType, physicalName, type Resources } from "../resources";
import { counted, named } from "../words";
import { members, value, values, type Aspect } from "./callout";

interface Pool {
  readonly name: string;
  readonly vmSize: string;
  readonly spot: boolean;
  readonly min: number;
  readonly max: number;
}

/** For each type of share: the input that holds its size, and the GiB in one unit of it. */
const SHARE_SIZES = [
  [TOKENS.FileShare, "shareQuota", 1],
  [TOKENS.NetAppVolume, "usageThreshold", 1 / GIB],
  [TOKENS.Lustre, "storageCapacityTiB", 1024],
] as const;

export const CAPACITY: readonly Aspect[] = [
  value("Nodes in all pools", (resources) => total(poolsOf(resources), () => 1)),
  value("CPUs in all pools", (resources) => total(poolsOf(resources), (vmSize) => findVmSize(vmSize)?.vCpus)),
  value("GPUs in all pools", (resources) => total(poolsOf(resources), (vmSize) => findVmSize(vmSize)?.gpus)),
  values("Node pools", (resources) =>
    poolsOf(resources).map(({ name, vmSize, spot, min, max }) => [
      `Node pool ${name}`,
      `${span(min, max)} x ${vmSize}${spot ? ", spot" : ""}`,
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

function poolsOf(resources: Resources): Pool[] {
  const profiles = [
    ...ofType(resources, TOKENS.ManagedCluster).flatMap(({ inputs }) => listAt(inputs, "agentPoolProfiles")),
    ...ofType(resources, TOKENS.AgentPool).map(({ name, inputs }) => ({ name, ...inputs })),
  ];
  return profiles.map((profile) => {
    const count = numberAt(profile, "count") ?? 0;
    return {
      name: textAt(profile, "agentPoolName") ?? textAt(profile, "name") ?? "",
      vmSize: textAt(profile, "vmSize") ?? "",
      spot: textAt(profile, "scaleSetPriority") === "Spot",
      min: numberAt(profile, "minCount") ?? count,
      max: numberAt(profile, "maxCount") ?? count,
    };
  });
}

/** A saved plan does not describe a VM size that the catalog lacks, so its pool is named instead of counted. */
function total(pools: readonly Pool[], perNode: (vmSize: string) => number | undefined): string {
  const sumOf = (bound: "min" | "max"): number => sum(pools.map((pool) => pool[bound] * (perNode(pool.vmSize) ?? 0)));
  const uncounted = pools.filter(({ vmSize }) => perNode(vmSize) === undefined).map(({ name }) => name);
  const [min, max] = [sumOf("min"), sumOf("max")];
  const figure = min === max ? String(max) : `${max} (${min} always on)`;
  return figure + (uncounted.length > 0 ? `, not counting ${named(uncounted)}` : "");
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
  const { spec } = database.inputs;
  const servers = counted(numberAt(spec, "replicas") ?? 1, "server");
  return [
    `MariaDB ${physicalName(database)}`,
    describeServers(servers, textAt(spec, "resources.limits.memory"), textAt(spec, "storage.size")),
  ];
}

function clickHouseOf(database: Comparable): [string, string] {
  const layout = valueAt(database.inputs, "spec.configuration.clusters.0.layout");
  const templates = valueAt(database.inputs, "spec.templates");
  const shards = counted(numberAt(layout, "shardsCount") ?? 1, "shard");
  const replicas = counted(numberAt(layout, "replicasCount") ?? 1, "replica");
  const memory = textAt(templates, "podTemplates.0.spec.containers.0.resources.limits.memory");
  const disk = textAt(templates, "volumeClaimTemplates.0.spec.resources.requests.storage");
  return [`ClickHouse ${physicalName(database)}`, describeServers(`${shards} of ${replicas}`, memory, disk)];
}

function describeServers(servers: string, memory: string | undefined, disk: string | undefined): string {
  return [servers, memory && `${memory} of memory`, disk ? `${disk} of disk` : "no disk"].filter(Boolean).join(", ");
}
