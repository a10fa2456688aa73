import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const kubernetesProvider: ResourceRule = {
  id: "kubernetes-provider",
  level: "mandatory",
  severity: "high",
  reason:
    "The kubeconfig that AKS hands out waits for a browser, and deleteUnreachable drops resources from the state in any outage.",
  fix: "Give kubelogin an unattended --login mode, and leave deleteUnreachable off.",
  kinds: [Kind.KubernetesProvider],
  *check({ props }) {
    const [kubeconfig, forgets] = [props.at("kubeconfig"), props.at("deleteUnreachable")];
    if (kubeconfig.matches(/\b(devicecode|interactive)\b/)) yield kubeconfig.violation("Signing in needs a person.");
    if (forgets.isOn) yield forgets.violation("An outage makes Pulumi forget what it made.");
  },
};
