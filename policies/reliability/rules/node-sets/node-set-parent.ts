import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { parentField } from "../../../reading/slurm";

export const nodeSetParent: ResourceRule = {
  id: "node-set-parent",
  level: "advisory",
  severity: "medium",
  reason:
    "Soperator's admission webhook rejects a NodeSet that does not name its SlurmCluster, unless the namespace " +
    "already contains exactly one SlurmCluster.",
  fix: "Set the annotation slurm.nebius.ai/parental-cluster-ref to the SlurmCluster's name.",
  kinds: [Kind.NodeSet],
  *check(nodeSet) {
    if (parentField(nodeSet).isEmpty)
      yield parentField(nodeSet).violation("The NodeSet does not name its SlurmCluster.");
  },
};
