import type * as pulumi from "@pulumi/pulumi";
import { dependingOn } from "../common/options";
import { CACHE_MEMORY_GIB, DatasetCache, workerPodGiB, type DatasetCacheSettings } from "../data";
import type { Workload } from "../sizing/bin-packing";
import { nodeCounts } from "../sizing/node-groups";
import { type JailMountArgs } from "../slurm";
import { mapValues, own, required, sortedEntries, sum } from "../util/collections";
import { normalPath } from "../util/posix";
import type { DatasetArgs, NodeSetArgs } from "./args";
import type { Context } from "./context";
import type { PlatformSettings } from "./settings";

type Settings = Pick<PlatformSettings, "cache" | "nodeSets" | "kubernetes">;

/** A dataset's key among the jail's mounts. */
export function datasetMountKey(name: string): string {
  return `data-${name}`;
}

export function datasetMountPath(name: string, { mountPath = `/datasets/${name}` }: DatasetArgs): string {
  return normalPath(mountPath);
}

/** A cache has one Alluxio worker on each node that is always up. */
export function cacheWorkerCount({ nodeSet }: DatasetArgs, { nodeSets, kubernetes }: Settings): number {
  const set = nodeSet === undefined ? kubernetes.servicePool : own(nodeSets, nodeSet);
  return Math.max(1, set ? nodeCounts(set).min : 1);
}

export function datasetsOn(nodeSet: string | undefined, { cache }: Settings): DatasetArgs[] {
  return Object.values(cache.datasets ?? {}).filter((dataset) => dataset.nodeSet === nodeSet);
}

/** The memory that the caches take on each node: a FUSE pod for every cache, and a worker for each that it hosts. */
function memoryTakenGiB(nodeSet: string | undefined, settings: Settings): number {
  const workers = datasetsOn(nodeSet, settings).map((dataset) =>
    workerPodGiB(dataset, cacheWorkerCount(dataset, settings)),
  );
  return sortedEntries(settings.cache.datasets).length * CACHE_MEMORY_GIB.fuse + sum(workers);
}

/** The node sets, with the caches' memory added to what is reserved from Slurm. */
export function withCacheMemory(settings: Settings): Record<string, NodeSetArgs> {
  return mapValues(settings.nodeSets, (set, name) => ({
    ...set,
    reservedMemoryGiB: (set.reservedMemoryGiB ?? 0) + memoryTakenGiB(name, settings),
  }));
}

/** What the caches run on the service pool. */
export function cacheWorkloads(settings: Settings): Workload[] {
  const count = sortedEntries(settings.cache.datasets).length;
  const masterGiB = CACHE_MEMORY_GIB.master + CACHE_MEMORY_GIB.jobMaster;
  const onEachNode = { replicas: count > 0 ? settings.kubernetes.servicePool.nodes : 0, apart: true };
  return [
    { name: "a cache's master", replicas: count, milliCpus: 20, memoryMiB: masterGiB * 1024 },
    { name: "the caches", ...onEachNode, milliCpus: 30 * count, memoryMiB: memoryTakenGiB(undefined, settings) * 1024 },
  ];
}

/** The arguments of one `DatasetCache` that follow from the settings alone. */
export function datasetCacheArgs(name: string, dataset: DatasetArgs, settings: Settings): DatasetCacheSettings {
  return { ...dataset, name, mountRoot: settings.cache.mountRoot, workers: cacheWorkerCount(dataset, settings) };
}

/** Returns the mounts for the jail. */
export function createCaches(
  context: Context,
  claims: Record<string, pulumi.Output<string>>,
): Record<string, JailMountArgs> {
  const { name, settings, namespace, aks, operators, options } = context;
  const mounts = sortedEntries(settings.cache.datasets).map(([key, dataset]) => {
    const { share, nodeSet } = dataset;
    const { claimName } = new DatasetCache(
      `${name}-${datasetMountKey(key)}`,
      {
        ...datasetCacheArgs(key, dataset, settings),
        namespace,
        claimName: share === undefined ? undefined : required(claims, share),
        placement: aks.servicePlacement,
        workerPlacement: nodeSet === undefined ? undefined : required(aks.workerPlacements, nodeSet),
      },
      dependingOn(options, ...operators.awaited("fluid")),
    );
    return [datasetMountKey(key), { claimName, mountPath: datasetMountPath(key, dataset), readOnly: true }] as const;
  });
  return Object.fromEntries(mounts);
}
