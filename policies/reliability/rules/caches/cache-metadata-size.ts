import { ALLUXIO_PROPERTIES, metadataEntriesFor } from "../../../../components/catalog/fluid";
import { GIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { alluxioProperty, heapBytesOf } from "../../../reading/alluxio";

/** Each part's metadata cache, with the size that Fluid gives it. */
const CACHES = [
  { part: "master", property: ALLUXIO_PROPERTIES.inodeCacheSize, fluidsEntries: 10_000_000 },
  { part: "fuse", property: ALLUXIO_PROPERTIES.clientCacheSize, fluidsEntries: 6_000_000 },
] as const;
const FLUIDS_HEAP_BYTES = 16 * GIB;

export const cacheMetadataSize: ResourceRule = {
  id: "cache-metadata-size",
  level: "advisory",
  severity: "medium",
  reason:
    "Fluid sizes Alluxio's metadata caches for heaps of 16 GB. With a smaller heap, a source with many files runs the master or the FUSE pod out of memory.",
  fix: `Set ${ALLUXIO_PROPERTIES.inodeCacheSize} and ${ALLUXIO_PROPERTIES.clientCacheSize} to at most 170,000 for each GiB of heap.`,
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    for (const { part, property, fluidsEntries } of CACHES) {
      const heapBytes = heapBytesOf(props, part);
      const entries = alluxioProperty(props, part, property);
      if (heapBytes < FLUIDS_HEAP_BYTES && entries.number(fluidsEntries) > metadataEntriesFor(heapBytes))
        yield entries.violation(`This many entries take over a third of the heap of spec.${part}.`);
    }
  },
};
