import type { ResourceRule } from "../../../engine/rule";
import { HELM_KINDS, isReleaseOf, OPERATORS } from "../../../reading/operators";

export const clickhouseOperatorReach: ResourceRule = {
  id: "clickhouse-operator-reach",
  level: "advisory",
  severity: "medium",
  reason:
    "By default, the ClickHouse operator's chart grants it permission to read and write every Secret in the cluster.",
  fix:
    "Install the operator in the namespace that it manages, with the Helm value rbac.namespaceScoped set to true. " +
    "The operator that azure-slurm installs has a namespace of its own and needs these permissions, so for that one " +
    "waive this rule, or set analytics.enabled to false.",
  kinds: HELM_KINDS,
  *check(release) {
    const scoped = release.props.at("values.rbac.namespaceScoped");
    const createsRbac = release.props.at("values.rbac.create").isNotOff;
    if (isReleaseOf(release, OPERATORS.clickhouse) && createsRbac && scoped.isNotOn) {
      yield scoped.violation("The operator gets cluster-wide permissions through a ClusterRole.");
    }
  },
};
