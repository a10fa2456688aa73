import { ALLUXIO_PROPERTIES } from "../../../../components/catalog/fluid";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { alluxioProperty } from "../../../reading/alluxio";

export const cacheSourceSync: ResourceRule = {
  id: "cache-source-sync",
  level: "advisory",
  severity: "high",
  reason:
    "By default Alluxio lists its source once, and the kernel keeps a file's pages whatever happens to it. New files never appear, and changed ones are served stale.",
  fix: `Set ${ALLUXIO_PROPERTIES.syncInterval} in properties, and give fuse.args with auto_cache in place of kernel_cache.`,
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    const interval = alluxioProperty(props, "fuse", ALLUXIO_PROPERTIES.syncInterval);
    if (interval.isAbsent || interval.matches(/^-/))
      yield interval.violation("Alluxio never compares the cache with its source.");
    const args = props.at("spec.fuse.args");
    if (args.isEmpty || args.texts().some((arg) => /\bkernel_cache\b/.test(arg)))
      yield args.violation("The mount has kernel_cache, which is Fluid's default.");
  },
};
