import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const sqlCleanupPolicy: ResourceRule = {
  id: "sql-cleanup-policy",
  level: "mandatory",
  severity: "critical",
  reason: "By default, mariadb-operator drops a database and all its data when its Database resource is deleted.",
  fix: "Set cleanupPolicy to Skip in the Database's spec.",
  kinds: [Kind.Database],
  remediable: true,
  *check({ props }) {
    const policy = props.at("spec.cleanupPolicy");
    if (policy.isNot("Skip")) yield policy.violation("Deleting this resource drops the database.", "Skip");
  },
};
