import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksManagedIdentity: ResourceRule = {
  id: "aks-managed-identity",
  level: "mandatory",
  severity: "high",
  reason: "A service principal's secret lies on every node, and the cluster fails when it expires.",
  fix: "Give the cluster a managed identity.",
  covers: ["Azure.AKS.ManagedIdentity"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const type = props.at("identity.type");
    if (type.isNot("SystemAssigned", "UserAssigned")) yield type.violation("The cluster has no managed identity.");
  },
};
