import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksNetworkPolicy: ResourceRule = {
  id: "aks-network-policy",
  level: "advisory",
  severity: "medium",
  reason: "Without a network policy engine, Kubernetes accepts NetworkPolicy objects but does not enforce them.",
  fix: "In networkProfile, set networkPlugin to azure, and both networkPolicy and networkDataplane to cilium.",
  covers: ["Azure.AKS.NetworkPolicy", "CKV_AZURE_7", "CKV2_AZURE_29"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const policy = props.at("networkProfile.networkPolicy");
    const plugin = props.at("networkProfile.networkPlugin");
    const mayUseCilium = !props.at("networkProfile.networkDataplane").isNot("cilium");
    if (policy.isNot("azure", "calico", "cilium") && !mayUseCilium)
      yield policy.violation("The cluster has no network policy engine.");
    if (plugin.is("kubenet")) yield plugin.violation("AKS is retiring the kubenet network plugin.");
  },
};
