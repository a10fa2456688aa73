import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { partitionsOf } from "../../../reading/slurm";

export const slurmJobDefaults: ResourceRule = {
  id: "slurm-job-defaults",
  level: "advisory",
  severity: "medium",
  reason:
    "A job that names no partition fails without a default one, and a job that names no memory takes its whole node.",
  fix: "Put Default=YES in one partition's config, and DefMemPerCPU in each.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const configs = partitionsOf(cluster).map((partition) => partition.at("config"));
    const lacks = (config: Field, pattern: RegExp): boolean => !config.isUnknown && !config.matches(pattern);
    if (configs.length > 0 && configs.every((config) => lacks(config, /\bDefault=(YES|TRUE|1)\b/i))) {
      yield cluster.props.at("spec.partitionConfiguration.partitions").violation("No partition is the default.");
    }
    if (cluster.props.at("spec.slurmConfig.defMemPerNode").number(0) !== 0) return;
    for (const config of configs)
      if (lacks(config, /\bDefMemPer(CPU|Node|GPU)=/i)) yield config.violation("Jobs here have no default memory.");
  },
};
