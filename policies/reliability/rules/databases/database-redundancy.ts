import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf, layoutOf } from "../../../reading/clickhouse";

export const databaseRedundancy: ResourceRule = {
  id: "database-redundancy",
  level: "advisory",
  severity: "medium",
  reason: "A database on one server is away whenever its node is.",
  fix: "Run three MariaDB servers with Galera, or two ClickHouse replicas.",
  kinds: [Kind.MariaDb, Kind.ClickHouse],
  *check(database) {
    const replicas = database.props.at("spec.replicas");
    if (database.kind === Kind.MariaDb && replicas.number(1) < 2) yield replicas.violation("There is one server.");
    for (const cluster of clustersOf(database))
      if (layoutOf(cluster).replicas < 2) yield cluster.at("layout.replicasCount").violation("There is one replica.");
  },
};
