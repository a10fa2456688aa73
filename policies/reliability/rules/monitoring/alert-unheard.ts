import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const alertUnheard: ResourceRule = {
  id: "alert-unheard",
  level: "advisory",
  severity: "medium",
  reason: "An alert rule without an action group notifies no one. Its alerts appear only in the Azure portal.",
  fix: "Add an action group to the alert rule's actions. In a stack file, set monitoring.actionGroupId.",
  kinds: [Kind.MetricAlert, Kind.LogAlert],
  *check({ kind, props }) {
    const groups = props.at(kind === Kind.LogAlert ? "actions.actionGroups" : "actions");
    if (groups.isEmpty) yield groups.violation("The alert rule has no action group.");
  },
};
