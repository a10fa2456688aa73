import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksRunCommand: ResourceRule = {
  id: "aks-run-command",
  level: "advisory",
  severity: "medium",
  reason:
    "`az aks command invoke` reaches the API server through the Azure API, which bypasses both a private endpoint " +
    "and authorized IP ranges.",
  fix: "Set apiServerAccessProfile.disableRunCommand to true.",
  kinds: [Kind.ManagedCluster],
  remediable: true,
  *check({ props }) {
    const disabled = props.at("apiServerAccessProfile.disableRunCommand");
    if (disabled.isNotOn) yield disabled.violation("The run command feature is enabled.", true);
  },
};
