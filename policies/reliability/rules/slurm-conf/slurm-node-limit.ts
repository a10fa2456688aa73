import { SOPERATOR } from "../../../../components/catalog/soperator";
import { sum } from "../../../../components/util/collections";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { nodeSetsOf } from "../../../reading/slurm";

export const slurmNodeLimit: StackRule = {
  id: "slurm-node-limit",
  level: "mandatory",
  severity: "medium",
  reason: "Soperator fixes MaxNodeCount at 1,024, and slurmctld stops at a configuration with more.",
  fix: "Make the node sets smaller, or raise MaxNodeCount in customSlurmConfig.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const custom = cluster.props.at("spec.customSlurmConfig");
    const nodes = sum(nodeSetsOf(cluster, inventory).map(({ props }) => props.at("spec.replicas").number(1) || 0));
    if (nodes > SOPERATOR.maxNodes && !custom.isUnknown && !custom.matches(/MaxNodeCount=/i))
      yield custom.violation(`The node sets have ${nodes} nodes.`);
  },
};
