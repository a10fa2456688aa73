import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksEntraRbac: ResourceRule = {
  id: "aks-entra-rbac",
  level: "mandatory",
  severity: "high",
  reason:
    "Without Microsoft Entra ID authentication and Azure RBAC, cluster access cannot be granted to or revoked from " +
    "individual users through Azure.",
  fix: "Leave enableRBAC on, and set aadProfile.managed and aadProfile.enableAzureRBAC to true.",
  covers: ["Azure.AKS.UseRBAC", "Azure.AKS.ManagedAAD", "Azure.AKS.AzureRBAC", "CKV_AZURE_5"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const rbac = props.at("enableRBAC");
    const managed = props.at("aadProfile.managed");
    const azureRbac = props.at("aadProfile.enableAzureRBAC");
    if (rbac.isOff) yield rbac.violation("Kubernetes RBAC is disabled.");
    if (managed.isNotOn) yield managed.violation("Microsoft Entra ID authentication is disabled.");
    else if (azureRbac.isNotOn) yield azureRbac.violation("Azure RBAC for Kubernetes authorization is disabled.");
  },
};
