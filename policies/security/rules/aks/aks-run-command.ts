import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksRunCommand: ResourceRule = {
  id: "aks-run-command",
  level: "advisory",
  severity: "medium",
  reason: "Run command reaches the API server through Azure, past its private address and its list of addresses.",
  fix: "Set apiServerAccessProfile.disableRunCommand to true.",
  kinds: [Kind.ManagedCluster],
  remediable: true,
  *check({ props }) {
    const disabled = props.at("apiServerAccessProfile.disableRunCommand");
    if (disabled.isNotOn) yield disabled.violation("Run command is on.", true);
  },
};
