import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { parentField } from "../../../reading/slurm";

export const nodeSetParent: ResourceRule = {
  id: "node-set-parent",
  level: "advisory",
  severity: "medium",
  reason:
    "Soperator's webhook refuses a NodeSet that names no cluster, unless its namespace already holds exactly one.",
  fix: "Add the annotation slurm.nebius.ai/parental-cluster-ref.",
  kinds: [Kind.NodeSet],
  *check(set) {
    if (parentField(set).isEmpty) yield parentField(set).violation("The set names no cluster.");
  },
};
