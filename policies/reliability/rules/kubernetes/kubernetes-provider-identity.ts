import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const kubernetesProviderIdentity: ResourceRule = {
  id: "kubernetes-provider-identity",
  level: "advisory",
  severity: "high",
  reason: "Without clusterIdentifier, a changed or unknown kubeconfig makes Pulumi replace everything in the cluster.",
  fix: "Set clusterIdentifier to the cluster's id.",
  kinds: [Kind.KubernetesProvider],
  *check({ props }) {
    const identifier = props.at("clusterIdentifier");
    if (props.at("kubeconfig").exists && identifier.isAbsent)
      yield identifier.violation("The provider has no cluster identifier.");
  },
};
