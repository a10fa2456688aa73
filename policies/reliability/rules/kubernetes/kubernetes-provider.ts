import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const kubernetesProvider: ResourceRule = {
  id: "kubernetes-provider",
  level: "mandatory",
  severity: "high",
  reason:
    "The default AKS kubeconfig waits for a user to authenticate in a browser, and deleteUnreachable removes " +
    "resources from the Pulumi state whenever the API server is unreachable.",
  fix:
    "Give kubelogin a non-interactive --login mode, such as azurecli or workloadidentity, and leave " +
    "deleteUnreachable unset.",
  kinds: [Kind.KubernetesProvider],
  *check({ props }) {
    const kubeconfig = props.at("kubeconfig");
    const deleteUnreachable = props.at("deleteUnreachable");
    if (kubeconfig.matches(/\b(devicecode|interactive)\b/))
      yield kubeconfig.violation("The kubeconfig uses an interactive login mode.");
    if (deleteUnreachable.isOn)
      yield deleteUnreachable.violation("An API server outage would remove resources from the Pulumi state.");
  },
};
