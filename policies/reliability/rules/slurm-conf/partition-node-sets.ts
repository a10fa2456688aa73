import { Kind } from "../../../engine/kinds";
import { objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { seesWholeCluster } from "../../../reading/operators";
import { partitionsOf } from "../../../reading/slurm";

export const partitionNodeSets: StackRule = {
  id: "partition-node-sets",
  level: "mandatory",
  severity: "high",
  reason:
    "slurmctld stops at a partition that names a set which is not in slurm.conf, and a set without replicas is left out.",
  fix: "Name only node sets that exist and have replicas.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const areAllHere =
      inventory.isWholeStack &&
      seesWholeCluster(inventory) &&
      inventory.all(Kind.NodeSet).every((set) => objectName(set) !== undefined);
    for (const reference of partitionsOf(cluster)
      .flatMap((partition) => partition.at("nodeSetRefs").items())
      .filter(({ isSet }) => isSet)) {
      const set = inventory.referredTo(cluster, Kind.NodeSet, reference.text());
      if (!set && areAllHere) yield reference.violation("There is no such node set.");
      if (set?.props.at("spec.replicas").number() === 0) yield reference.violation("This set has no replicas.");
    }
  },
};
