import { Kind } from "../../../engine/kinds";
import { namespaceOf } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const oneClusterPerNamespace: StackRule = {
  id: "one-cluster-per-namespace",
  level: "mandatory",
  severity: "high",
  reason: "Soperator gives its workloads bare names, so two clusters in one namespace overwrite each other.",
  fix: "Give each cluster a namespace of its own.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const [first] = inventory.where(Kind.SlurmCluster, namespaceOf, namespaceOf(cluster));
    if (first && first.id !== cluster.id)
      yield cluster.props.at("metadata.namespace").violation(`${first.name} is in this namespace too.`);
  },
};
