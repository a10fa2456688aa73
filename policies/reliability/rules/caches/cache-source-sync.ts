import { ALLUXIO_PROPERTIES } from "../../../../components/catalog/fluid";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { alluxioProperty } from "../../../reading/alluxio";

export const cacheSourceSync: ResourceRule = {
  id: "cache-source-sync",
  level: "advisory",
  severity: "high",
  reason:
    "By default Alluxio lists its data source only once, and the kernel keeps a file's cached pages even after the " +
    "file changes. New files never appear, and changed files are served stale.",
  fix:
    `Set ${ALLUXIO_PROPERTIES.syncInterval} in properties, and set fuse.args with the mount option auto_cache ` +
    "instead of kernel_cache.",
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    const interval = alluxioProperty(props, "fuse", ALLUXIO_PROPERTIES.syncInterval);
    if (interval.isAbsent || interval.matches(/^-/))
      yield interval.violation("Alluxio never syncs its metadata with the data source.");
    const args = props.at("spec.fuse.args");
    if (args.isEmpty || args.texts().some((arg) => /\bkernel_cache\b/.test(arg)))
      yield args.violation("The FUSE mount uses kernel_cache, which is Fluid's default.");
  },
};
