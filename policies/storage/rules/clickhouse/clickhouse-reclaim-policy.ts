import type { ResourceRule } from "../../../engine/rule";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

export const clickhouseReclaimPolicy: ResourceRule = {
  id: "clickhouse-reclaim-policy",
  level: "mandatory",
  severity: "critical",
  reason: "By default the operator drops the tables and claims of a host or an installation that is removed.",
  fix: "Set defaults.storageManagement.reclaimPolicy to Retain, and let no template say Delete.",
  kinds: CLICKHOUSE_KINDS,
  remediable: true,
  *check({ props }) {
    const fallback = props.at("spec.defaults.storageManagement.reclaimPolicy");
    const policies = props
      .at("spec.templates.volumeClaimTemplates")
      .items()
      .map((template) => template.at("reclaimPolicy"));
    for (const policy of new Set(policies.map((own) => (own.isAbsent ? fallback : own)))) {
      if (policy.isNot("Retain")) yield policy.violation("The claims are deleted with their host.", "Retain");
    }
  },
};
