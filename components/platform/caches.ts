import type * as pulumi from "@pulumi/pulumi";
import { OS_DISK_GIB, osDiskGiB } from "../azure/aks/pools";
import type { Workload } from "../catalog/aks";
import { isSimpleName } from "../catalog/names";
import { nodeCounts } from "../catalog/node-groups";
import { dependingOn } from "../common/options";
import { CacheMedium } from "../data/cache/args";
import { cacheErrors, mountRootErrors } from "../data/cache/checks";
import { DatasetCache } from "../data/cache/dataset-cache";
import { CACHE_MEMORY_GIB, quotaGiB, workerPodGiB } from "../data/cache/sizing";
import type { JailMountArgs } from "../slurm/args";
import { jailPathErrors } from "../slurm/checks";
import type { ShareArgs } from "../storage/args";
import { mountClashErrors } from "../storage/checks";
import { normalPath } from "../storage/mount";
import { mapValues, own, required, sortedEntries, sum } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { errorIf, invalid, type ValidationError } from "../validation/errors";
import { suggest } from "../validation/suggest";
import type { DatasetArgs, NodeSetArgs } from "./args";
import type { Context } from "./context";
import { installFluid } from "./operators";
import type { PlatformSettings } from "./settings";
import { sharesInJail } from "./shares";

type Settings = Pick<PlatformSettings, "cache" | "nodeSets" | "kubernetes">;

/** What a node's OS disk must keep for its system and images. */
const DISK_FOR_IMAGES_GIB = 100;

/** A dataset's key among the jail's mounts. */
const mountKey = (name: string): string => `data-${name}`;
const mountPathOf = (name: string, { mountPath = `/datasets/${name}` }: DatasetArgs): string => normalPath(mountPath);

/** One worker on each node that is always up. */
function workersOf({ nodeSet }: DatasetArgs, { nodeSets, kubernetes }: Settings): number {
  const set = nodeSet === undefined ? kubernetes.servicePool : own(nodeSets, nodeSet);
  return Math.max(1, set ? nodeCounts(set).min : 1);
}

function datasetsOn(nodeSet: string | undefined, { cache }: Settings): DatasetArgs[] {
  return Object.values(cache.datasets ?? {}).filter((dataset) => dataset.nodeSet === nodeSet);
}

/** What the caches take of each node: a FUSE pod each, and a worker of those that the pool holds. */
function memoryTakenGiB(nodeSet: string | undefined, settings: Settings): number {
  const workers = datasetsOn(nodeSet, settings).map((dataset) => workerPodGiB(dataset, workersOf(dataset, settings)));
  return sortedEntries(settings.cache.datasets).length * CACHE_MEMORY_GIB.fuse + sum(workers);
}

/** The node sets, with the memory that the caches take kept from Slurm. */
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

/** Returns the mounts for the jail. */
export function createCaches(
  context: Context,
  claims: Record<string, pulumi.Output<string>>,
): Record<string, JailMountArgs> {
  const { name, settings, namespace, aks, options } = context;
  const { mountRoot, datasets } = settings.cache;
  if (sortedEntries(datasets).length === 0) return {};
  const fluid = installFluid(context);
  const mounts = sortedEntries(datasets).map(([key, dataset]) => {
    const { share, nodeSet } = dataset;
    const { claimName } = new DatasetCache(
      `${name}-${mountKey(key)}`,
      {
        ...dataset,
        ...{ name: key, namespace, mountRoot, workers: workersOf(dataset, settings) },
        claimName: share === undefined ? undefined : required(claims, share),
        placement: aks.servicePlacement,
        workerPlacement: nodeSet === undefined ? undefined : required(aks.workerPlacements, nodeSet),
      },
      dependingOn(options, ...fluid),
    );
    return [mountKey(key), { claimName, mountPath: mountPathOf(key, dataset), readOnly: true }] as const;
  });
  return Object.fromEntries(mounts);
}

export function platformCacheErrors(settings: PlatformSettings): ValidationError[] {
  const datasets = sortedEntries(settings.cache.datasets);
  // As shares, whose clashes with each other are found elsewhere.
  const asShares = datasets.map(([name, dataset]): [string, ShareArgs] => [
    `datasets.${name}`,
    { mountPath: mountPathOf(name, dataset), readOnly: true },
  ]);
  const clashes = mountClashErrors([...sharesInJail(settings.shares), ...asShares]).map((found) =>
    String(found.path[0]).startsWith("datasets.")
      ? { ...found, path: ["cache", ...found.path] }
      : { ...found, path: ["shares", ...found.path] },
  );
  return [
    ...prefixPaths(["cache"], mountRootErrors(settings.cache.mountRoot)),
    ...datasets.flatMap(([name, dataset]) =>
      prefixPaths(["cache", "datasets", name], datasetErrors(name, dataset, settings)),
    ),
    ...clashes,
  ];
}

function datasetErrors(name: string, dataset: DatasetArgs, settings: PlatformSettings): ValidationError[] {
  const { share } = dataset;
  const shares = sharesInJail(settings.shares).map(([key]) => key);
  return [
    ...cacheErrors(name, dataset, share, "share"),
    ...errorIf(
      shares.includes(mountKey(name)),
      [],
      name,
      `Its volume would have the name of the share "${mountKey(name)}". Rename one.`,
    ),
    ...(share === undefined || shares.includes(share)
      ? []
      : [invalid(["share"], share, `Jobs see no such share. ${suggest(share, shares)}`)]),
    ...(isSimpleName(name) ? jailPathErrors(["mountPath"], mountPathOf(name, dataset)) : []),
    ...hostErrors(dataset, settings),
  ];
}

function hostErrors(dataset: DatasetArgs, settings: Settings): ValidationError[] {
  const { nodeSet, sizeGiB } = dataset;
  const set = nodeSet === undefined ? undefined : own(settings.nodeSets, nodeSet);
  if (nodeSet !== undefined && !set) {
    return [
      invalid(["nodeSet"], nodeSet, `There is no such node set. ${suggest(nodeSet, Object.keys(settings.nodeSets))}`),
    ];
  }
  if (set && (nodeCounts(set).min === 0 || set.spot)) {
    return [
      invalid(["nodeSet"], nodeSet, "A cache needs nodes that stay up. Choose a set with a minimum, and not spot."),
    ];
  }
  const diskGiB = set ? osDiskGiB(set) : OS_DISK_GIB.largeImages;
  const onDisk = datasetsOn(nodeSet, settings).filter(({ medium }) => medium !== CacheMedium.Memory);
  const neededGiB = sum(onDisk.map((other) => quotaGiB(other, workersOf(other, settings))));
  const freeGiB = diskGiB - DISK_FOR_IMAGES_GIB;
  const message = `The caches need ${neededGiB} GiB on each node, whose disk has ${freeGiB} to spare. Cache less, or use more nodes, or a node set with a larger osDiskGiB.`;
  return errorIf(onDisk.includes(dataset) && neededGiB > freeGiB, ["sizeGiB"], sizeGiB, message);
}
