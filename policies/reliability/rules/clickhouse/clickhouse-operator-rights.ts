import { Kind } from "../../../engine/kinds";
import { objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { clustersOf } from "../../../reading/clickhouse";
import { installationsOf, OPERATORS } from "../../../reading/operators";
import { isDenied, rolesOf } from "../../../reading/rbac";

export const clickhouseOperatorRights: StackRule = {
  id: "clickhouse-operator-rights",
  level: "mandatory",
  severity: "high",
  reason:
    "For an automatic inter-server secret the operator must create a Secret. Without that right, the rollout stalls silently.",
  fix: "Let the operator's role create, update and delete Secrets, or refer to a Secret of your own with valueFrom.",
  kinds: [Kind.ClickHouse],
  *checkAmong(installation, inventory) {
    const automatic = clustersOf(installation)
      .map((cluster) => cluster.at("secret.auto"))
      .filter(({ isOn }) => isOn);
    if (automatic.length === 0) return;
    const [deployment] = installationsOf(OPERATORS.clickhouse, inventory);
    const account = deployment?.props.at("spec.template.spec.serviceAccountName").text();
    const bound = account === undefined ? undefined : rolesOf(account, inventory);
    // Where no binding is given, a role of the account's own name is taken to be its role.
    const roles =
      bound?.length === 0
        ? [Kind.ClusterRole, Kind.Role].flatMap((kind) => inventory.where(kind, objectName, account))
        : (bound ?? []);
    if (isDenied(roles, "create", "secrets"))
      for (const auto of automatic)
        yield auto.violation("The operator's role may not create the Secret that this needs.");
  },
};
