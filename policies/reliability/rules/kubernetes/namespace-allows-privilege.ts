import { Kind } from "../../../engine/kinds";
import { namespaceOf, objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const namespaceAllowsPrivilege: StackRule = {
  id: "namespace-allows-privilege",
  level: "mandatory",
  severity: "high",
  reason: "Slurm's and Fluid's pods are privileged, and Pod Security refuses them without the resource showing it.",
  fix: "Label the namespace pod-security.kubernetes.io/enforce: privileged.",
  kinds: [Kind.SlurmCluster, Kind.Dataset],
  *checkAmong(resource, inventory) {
    const [namespace] = inventory.where(Kind.Namespace, objectName, namespaceOf(resource));
    if (
      namespace?.props.at("metadata.labels").member("pod-security.kubernetes.io/enforce").is("baseline", "restricted")
    ) {
      yield resource.props.at("metadata.namespace").violation("The namespace forbids privileged pods.");
    }
  },
};
