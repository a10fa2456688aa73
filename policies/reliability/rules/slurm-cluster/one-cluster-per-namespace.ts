import { Kind } from "../../../engine/kinds";
import { namespaceOf } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const oneClusterPerNamespace: StackRule = {
  id: "one-cluster-per-namespace",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator does not prefix its workloads' names with the cluster name, so two SlurmClusters in one namespace " +
    "overwrite each other's workloads.",
  fix: "Put each SlurmCluster in its own namespace.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const [first] = inventory.where(Kind.SlurmCluster, namespaceOf, namespaceOf(cluster));
    if (first && first.id !== cluster.id)
      yield cluster.props
        .at("metadata.namespace")
        .violation(`The SlurmCluster ${first.name} is in the same namespace.`);
  },
};
