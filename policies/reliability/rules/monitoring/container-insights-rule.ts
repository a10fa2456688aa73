import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";

export const containerInsightsRule: StackRule = {
  id: "container-insights-rule",
  level: "mandatory",
  severity: "medium",
  reason:
    "With a managed identity, AKS's monitoring agent collects nothing until a data collection rule is associated with the cluster.",
  fix: "Add a DataCollectionRule for ContainerInsights, and associate it.",
  kinds: [Kind.ManagedCluster],
  *checkAmong({ props }, inventory) {
    const addon = props.at("addonProfiles.omsagent");
    const needsRule = addon.at("enabled").isOn && addon.at("config.useAADAuth").isOn;
    if (needsRule && inventory.isWholeStack && inventory.all(Kind.CollectionAssociation).length === 0)
      yield addon.violation("The agent has no rule that says what to collect.");
  },
};
