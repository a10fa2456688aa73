import { ALLUXIO_PROPERTIES, metadataEntriesFor } from "../../../../components/catalog/fluid";
import { GIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { alluxioProperty, heapBytesOf } from "../../../reading/alluxio";

/** The metadata cache of each Alluxio component, with Fluid's default number of entries. */
const CACHES = [
  { component: "master", property: ALLUXIO_PROPERTIES.inodeCacheSize, defaultEntries: 10_000_000 },
  { component: "fuse", property: ALLUXIO_PROPERTIES.clientCacheSize, defaultEntries: 6_000_000 },
] as const;
const DEFAULT_HEAP_BYTES = 16 * GIB;

export const cacheMetadataSize: ResourceRule = {
  id: "cache-metadata-size",
  level: "advisory",
  severity: "medium",
  reason:
    "Fluid sizes Alluxio's metadata caches for a 16 GB JVM heap. With a smaller heap, a data source with many files " +
    "makes the master or the FUSE pod run out of memory.",
  fix:
    `Set ${ALLUXIO_PROPERTIES.inodeCacheSize} and ${ALLUXIO_PROPERTIES.clientCacheSize} to at most 170,000 entries ` +
    "per GiB of heap.",
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    for (const { component, property, defaultEntries } of CACHES) {
      const heapBytes = heapBytesOf(props, component);
      const entries = alluxioProperty(props, component, property);
      if (heapBytes < DEFAULT_HEAP_BYTES && entries.number(defaultEntries) > metadataEntriesFor(heapBytes))
        yield entries.violation(`A cache of this size takes more than a third of the JVM heap of spec.${component}.`);
    }
  },
};
