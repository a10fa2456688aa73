import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksNetworkPolicy: ResourceRule = {
  id: "aks-network-policy",
  level: "advisory",
  severity: "medium",
  reason: "Without a policy engine, NetworkPolicy objects are accepted and do nothing.",
  fix: "Use networkPlugin azure with networkPolicy and networkDataplane cilium.",
  covers: ["Azure.AKS.NetworkPolicy", "CKV_AZURE_7", "CKV2_AZURE_29"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const [policy, plugin] = [props.at("networkProfile.networkPolicy"), props.at("networkProfile.networkPlugin")];
    const hasCilium = !props.at("networkProfile.networkDataplane").isNot("cilium");
    if (policy.isNot("azure", "calico", "cilium") && !hasCilium)
      yield policy.violation("Nothing enforces network policies.");
    if (plugin.is("kubenet")) yield plugin.violation("kubenet is being retired.");
  },
};
