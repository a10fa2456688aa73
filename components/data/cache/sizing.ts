import { CacheMedium, type CacheSettings } from "./args";

/** The memory of each Alluxio container in GiB, half of which is its heap. Fluid's default heaps are 12 GB or more. */
export const CACHE_MEMORY_GIB = { master: 2, jobMaster: 1, worker: 2, jobWorker: 1, fuse: 2 } as const;

export type CachePart = keyof typeof CACHE_MEMORY_GIB;

export function heapMiB(part: CachePart): number {
  return CACHE_MEMORY_GIB[part] * 512;
}

export function directMemoryMiB(part: CachePart): number {
  return CACHE_MEMORY_GIB[part] * 384;
}

export function quotaGiB({ sizeGiB }: CacheSettings, workers: number): number {
  return Math.ceil(sizeGiB / workers);
}

/** The cached data that one worker keeps in memory. */
export function dataInMemoryGiB(cache: CacheSettings, workers: number): number {
  return cache.medium === CacheMedium.Memory ? quotaGiB(cache, workers) : 0;
}

export function workerPodGiB(cache: CacheSettings, workers: number): number {
  return CACHE_MEMORY_GIB.worker + CACHE_MEMORY_GIB.jobWorker + dataInMemoryGiB(cache, workers);
}
