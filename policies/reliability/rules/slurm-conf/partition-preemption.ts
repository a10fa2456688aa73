import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { partitionsOf, settingsIn } from "../../../reading/slurm";

function shareNodes(one: Field, other: Field): boolean {
  const sets = one.at("nodeSetRefs").texts();
  return (
    one.at("isAll").isOn ||
    other.at("isAll").isOn ||
    other
      .at("nodeSetRefs")
      .texts()
      .some((set) => sets.includes(set))
  );
}

export const partitionPreemption: ResourceRule = {
  id: "partition-preemption",
  level: "advisory",
  severity: "high",
  reason:
    "Soperator turns preemption on, so a partition's PriorityTier also ends and requeues the running jobs of lower ones.",
  fix: "Give the lower partition PreemptMode=OFF, or REQUEUE if that is meant.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const custom = cluster.props.at("spec.customSlurmConfig");
    if (custom.isUnknown || settingsIn(custom.text()).has("preempttype")) return;
    const partitions = partitionsOf(cluster)
      .filter((partition) => !partition.at("config").isUnknown)
      .map((partition) => ({ partition, settings: settingsIn(partition.at("config").text()) }))
      .map(({ partition, settings }) => ({ partition, settings, tier: Number(settings.get("prioritytier") ?? 1) }));
    for (const { partition, settings, tier } of partitions) {
      const isOutranked = partitions.some((other) => other.tier > tier && shareNodes(partition, other.partition));
      if (isOutranked && !settings.has("preemptmode"))
        yield partition.at("config").violation("A higher partition can end this one's jobs.");
    }
  },
};
