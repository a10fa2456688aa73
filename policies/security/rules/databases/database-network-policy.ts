import { Kind } from "../../../engine/kinds";
import { mayShareNamespace, objectName, type Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

const NAME_LABELS: Readonly<Record<string, string>> = {
  [Kind.MariaDb]: "app.kubernetes.io/instance",
  [Kind.ClickHouse]: "clickhouse.altinity.com/chi",
  [Kind.Keeper]: "clickhouse-keeper.altinity.com/chk",
};

/** False only where the policy plainly selects another database's pods, or admits everyone. */
function mayProtect({ props }: Resource, database: Resource): boolean {
  const labels = props.at("spec.podSelector.matchLabels");
  const selectsAnother = Object.entries(NAME_LABELS).some(([kind, key]) => {
    const label = labels.member(key);
    return label.isSet && (kind !== database.kind || label.isNot(objectName(database) ?? label.text() ?? ""));
  });
  return (
    !selectsAnother &&
    !props
      .at("spec.ingress")
      .items()
      .some((rule) => rule.at("from").isEmpty)
  );
}

export const databaseNetworkPolicy: StackRule = {
  id: "database-network-policy",
  level: "advisory",
  severity: "medium",
  reason:
    "Without a network policy every pod reaches the database, and so does every job. Keeper asks for no password.",
  fix: "Add a NetworkPolicy that admits only its clients, its own pods and its operator.",
  kinds: Object.keys(NAME_LABELS),
  *checkAmong(database, inventory) {
    const policies = inventory.all(Kind.NetworkPolicy).filter((policy) => mayShareNamespace(policy, database));
    // Among manifests, the policy may be in a file that we were not given.
    if (inventory.isWholeStack && !policies.some((policy) => mayProtect(policy, database)))
      yield database.props.violation("No network policy limits who reaches it.");
  },
};
