// Fluid's default tuning assumes heaps of 16 GB, and a source that never changes.
import { ALLUXIO_PROPERTIES, metadataEntriesFor } from "../../catalog/fluid";
import { MIB } from "../../util/quantities";
import type { CacheSettings } from "./args";
import { heapMiB } from "./sizing";

const DEFAULT_SYNC_MINUTES = 10;
/** How long the Alluxio client, and then the kernel, each cache metadata from the master. */
const NODE_CACHE_SECONDS = 60;

/** Unlike Fluid's `kernel_cache`, `auto_cache` drops a file's pages when its size or modification time changes. */
export const FUSE_ARGS: readonly string[] = [
  "fuse",
  `--fuse-opts=auto_cache,ro,attr_timeout=${NODE_CACHE_SECONDS},entry_timeout=${NODE_CACHE_SECONDS}`,
];

export function alluxioProperties({
  syncIntervalMinutes = DEFAULT_SYNC_MINUTES,
}: CacheSettings): Record<string, string> {
  // Every JVM gets these properties, and the job worker is a client too.
  const clientEntries = metadataEntriesFor(Math.min(heapMiB("fuse"), heapMiB("jobWorker")) * MIB);
  return {
    [ALLUXIO_PROPERTIES.syncInterval]: `${syncIntervalMinutes}min`,
    "alluxio.user.metadata.cache.expiration.time": `${NODE_CACHE_SECONDS}s`,
    // The master keeps the other inodes in RocksDB, on its disk.
    [ALLUXIO_PROPERTIES.inodeCacheSize]: String(metadataEntriesFor(heapMiB("master") * MIB)),
    [ALLUXIO_PROPERTIES.clientCacheSize]: String(clientEntries),
    "alluxio.fuse.cached.paths.max": String(clientEntries),
    // Each open file holds such buffers in direct memory. Fluid makes them 32 MB.
    "alluxio.user.streaming.reader.chunk.size.bytes": "1MB",
    "alluxio.user.local.reader.chunk.size.bytes": "4MB",
    "alluxio.worker.network.reader.buffer.size": "4MB",
  };
}
