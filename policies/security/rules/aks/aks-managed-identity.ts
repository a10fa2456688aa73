import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksManagedIdentity: ResourceRule = {
  id: "aks-managed-identity",
  level: "mandatory",
  severity: "high",
  reason:
    "Without a managed identity, AKS uses a service principal, whose secret is stored on every node. The cluster " +
    "stops working when that secret expires.",
  fix: "Set identity.type to SystemAssigned or UserAssigned.",
  covers: ["Azure.AKS.ManagedIdentity"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const type = props.at("identity.type");
    if (type.isNot("SystemAssigned", "UserAssigned")) yield type.violation("The cluster has no managed identity.");
  },
};
