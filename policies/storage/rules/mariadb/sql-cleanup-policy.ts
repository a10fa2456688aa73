import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const sqlCleanupPolicy: ResourceRule = {
  id: "sql-cleanup-policy",
  level: "mandatory",
  severity: "critical",
  reason: "By default, removing a Database resource drops the database and all its data.",
  fix: "Set cleanupPolicy to Skip.",
  kinds: [Kind.Database],
  remediable: true,
  *check({ props }) {
    const policy = props.at("spec.cleanupPolicy");
    if (policy.isNot("Skip")) yield policy.violation("The data is dropped with this resource.", "Skip");
  },
};
