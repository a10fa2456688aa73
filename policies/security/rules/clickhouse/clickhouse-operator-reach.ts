import type { ResourceRule } from "../../../engine/rule";
import { HELM_KINDS, isReleaseOf, OPERATORS } from "../../../reading/operators";

export const clickhouseOperatorReach: ResourceRule = {
  id: "clickhouse-operator-reach",
  level: "advisory",
  severity: "medium",
  reason: "By default the ClickHouse operator may read and write every Secret in the cluster.",
  fix: "Install it in the namespace that it serves, with rbac.namespaceScoped.",
  kinds: HELM_KINDS,
  *check(release) {
    const scoped = release.props.at("values.rbac.namespaceScoped");
    if (
      isReleaseOf(release, OPERATORS.clickhouse) &&
      scoped.isNotOn &&
      release.props.at("values.rbac.create").isNotOff
    ) {
      yield scoped.violation("The operator has a ClusterRole.");
    }
  },
};
