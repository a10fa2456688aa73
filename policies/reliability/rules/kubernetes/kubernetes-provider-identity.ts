import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const kubernetesProviderIdentity: ResourceRule = {
  id: "kubernetes-provider-identity",
  level: "advisory",
  severity: "high",
  reason:
    "Without clusterIdentifier, a changed or unknown kubeconfig makes Pulumi replace every resource of the " +
    "Kubernetes provider.",
  fix: "Set the provider's clusterIdentifier to the cluster's resource id.",
  kinds: [Kind.KubernetesProvider],
  *check({ props }) {
    const identifier = props.at("clusterIdentifier");
    if (props.at("kubeconfig").exists && identifier.isAbsent)
      yield identifier.violation("The provider has a kubeconfig but no clusterIdentifier.");
  },
};
