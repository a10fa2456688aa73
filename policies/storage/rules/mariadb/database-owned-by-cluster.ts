import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mariaDbSpecs } from "../../../reading/databases";

export const databaseOwnedByCluster: ResourceRule = {
  id: "database-owned-by-cluster",
  level: "advisory",
  severity: "medium",
  reason:
    "The database that Soperator makes is deleted with the SlurmCluster, stops for maintenance, and has no backups.",
  fix: "Declare your own MariaDB, and name it in accounting.externalDB.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    for (const spec of mariaDbSpecs(cluster))
      yield spec.at("enabled").violation("Soperator owns the accounting database.");
  },
};
