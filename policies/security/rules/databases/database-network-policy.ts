import { Kind } from "../../../engine/kinds";
import { mayShareNamespace, objectName, type Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

/** The pod label in which each operator puts the name of the database. */
const NAME_LABELS: Readonly<Record<string, string>> = {
  [Kind.MariaDb]: "app.kubernetes.io/instance",
  [Kind.ClickHouse]: "clickhouse.altinity.com/chi",
  [Kind.Keeper]: "clickhouse-keeper.altinity.com/chk",
};

/** Whether a NetworkPolicy may protect the database: it neither selects another database nor allows every source. */
function mayProtect({ props }: Resource, database: Resource): boolean {
  const labels = props.at("spec.podSelector.matchLabels");
  const selectsAnother = Object.entries(NAME_LABELS).some(([kind, key]) => {
    const label = labels.member(key);
    return label.isSet && (kind !== database.kind || label.isNot(objectName(database) ?? label.text() ?? ""));
  });
  const ingressRules = props.at("spec.ingress").items();
  return !selectsAnother && !ingressRules.some((rule) => rule.at("from").isEmpty);
}

export const databaseNetworkPolicy: StackRule = {
  id: "database-network-policy",
  level: "advisory",
  severity: "medium",
  reason:
    "Without a NetworkPolicy, every pod can connect to the database, and so can every Slurm job. " +
    "ClickHouse Keeper requires no password.",
  fix:
    "Add a NetworkPolicy that selects the database's pods and allows ingress only from its clients, " +
    "its own pods and its operator.",
  kinds: Object.keys(NAME_LABELS),
  *checkAmong(database, inventory) {
    const policies = inventory.all(Kind.NetworkPolicy).filter((policy) => mayShareNamespace(policy, database));
    // When only manifests are checked, the NetworkPolicy may be defined outside the input.
    if (inventory.isWholeStack && !policies.some((policy) => mayProtect(policy, database)))
      yield database.props.violation("No NetworkPolicy restricts ingress to this database.");
  },
};
