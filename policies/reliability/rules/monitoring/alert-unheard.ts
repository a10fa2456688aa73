import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const alertUnheard: ResourceRule = {
  id: "alert-unheard",
  level: "advisory",
  severity: "medium",
  reason: "An alert without an action group shows only in the portal.",
  fix: "Give it an action group; in a platform, set monitoring.actionGroupId.",
  kinds: [Kind.MetricAlert, Kind.LogAlert],
  *check({ kind, props }) {
    const groups = props.at(kind === Kind.LogAlert ? "actions.actionGroups" : "actions");
    if (groups.isEmpty) yield groups.violation("Nobody is told of this alert.");
  },
};
