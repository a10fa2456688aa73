import { Kind } from "../../../engine/kinds";
import { namespaceOf, objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const namespaceAllowsPrivilege: StackRule = {
  id: "namespace-allows-privilege",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator and Fluid run privileged pods. Pod Security Admission rejects them at the baseline and restricted " +
    "levels, and the custom resource's status does not show the error.",
  fix: "Set the namespace's pod-security.kubernetes.io/enforce label to privileged.",
  kinds: [Kind.SlurmCluster, Kind.Dataset],
  *checkAmong(resource, inventory) {
    const [namespace] = inventory.where(Kind.Namespace, objectName, namespaceOf(resource));
    const level = namespace?.props.at("metadata.labels").member("pod-security.kubernetes.io/enforce");
    if (level?.is("baseline", "restricted")) {
      yield resource.props
        .at("metadata.namespace")
        .violation("The namespace's Pod Security level forbids privileged pods.");
    }
  },
};
