import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";

export const collectionRuleOrder: StackRule = {
  id: "collection-rule-order",
  level: "advisory",
  severity: "low",
  reason: "A new workspace lacks its tables for some minutes, and refuses a collection rule with InvalidOutputTable.",
  fix: "Let the rule depend on the cluster whose data it collects.",
  kinds: [Kind.CollectionRule],
  *checkAmong(rule, inventory) {
    const workspace = inventory.all(Kind.Workspace).find((other) => inventory.takesFrom(rule, "destinations", other));
    const associations = inventory.all(Kind.CollectionAssociation).filter((other) => inventory.dependsOn(other, rule));
    const cluster = inventory
      .all(Kind.ManagedCluster)
      .find((other) => associations.some((association) => inventory.dependsOn(association, other)));
    if (workspace && cluster && !inventory.waitsFor(rule, cluster))
      yield rule.props.at("destinations").violation(`This is created right after ${workspace.name}.`);
  },
};
