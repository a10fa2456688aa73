import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mariaDbSpecs } from "../../../reading/databases";

export const databaseOwnedByCluster: ResourceRule = {
  id: "database-owned-by-cluster",
  level: "advisory",
  severity: "medium",
  reason:
    "The MariaDB that Soperator creates is deleted with the SlurmCluster, is stopped in maintenance mode, " +
    "and has no backups.",
  fix:
    "Declare a separate MariaDB resource, and connect to it through accounting.externalDB instead of " +
    "accounting.mariadbOperator.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    for (const spec of mariaDbSpecs(cluster))
      yield spec.at("enabled").violation("The accounting database is created and owned by the SlurmCluster.");
  },
};
