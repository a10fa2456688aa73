import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksEntraRbac: ResourceRule = {
  id: "aks-entra-rbac",
  level: "mandatory",
  severity: "high",
  reason: "Without Entra sign-in and roles, access cannot be granted to a person or taken from one.",
  fix: "Keep enableRBAC on, and set aadProfile.managed and aadProfile.enableAzureRBAC.",
  covers: ["Azure.AKS.UseRBAC", "Azure.AKS.ManagedAAD", "Azure.AKS.AzureRBAC", "CKV_AZURE_5"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const [rbac, managed, roles] = [
      props.at("enableRBAC"),
      props.at("aadProfile.managed"),
      props.at("aadProfile.enableAzureRBAC"),
    ];
    if (rbac.isOff) yield rbac.violation("Kubernetes' own roles are off.");
    if (managed.isNotOn) yield managed.violation("Entra sign-in is off.");
    else if (roles.isNotOn) yield roles.violation("Azure's roles do not apply in the cluster.");
  },
};
