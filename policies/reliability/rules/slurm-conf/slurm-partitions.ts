import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { partitionsOf } from "../../../reading/slurm";

export const slurmPartitions: ResourceRule = {
  id: "slurm-partitions",
  level: "mandatory",
  severity: "high",
  reason:
    "Only structured partitions put the nodes into slurm.conf, and one that names no nodes is dropped without a word.",
  fix: "Set configType to structured, and give each partition isAll or nodeSetRefs.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const configuration = cluster.props.at("spec.partitionConfiguration");
    const type = configuration.at("configType");
    if (type.isNot("structured")) yield type.violation("No worker can register.");
    else if (type.isSet && configuration.at("partitions").isEmpty)
      yield configuration.at("partitions").violation("There is no partition.");
    for (const partition of partitionsOf(cluster)) {
      if (partition.at("isAll").isNotOn && partition.at("nodeSetRefs").isEmpty)
        yield partition.at("nodeSetRefs").violation("The partition has no nodes.");
      if (partition.at("config").matches(/\n\s*\S/))
        yield partition.at("config").violation("A second line here becomes a line of slurm.conf.");
    }
  },
};
