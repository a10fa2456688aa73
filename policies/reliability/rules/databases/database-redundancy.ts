import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf, layoutOf } from "../../../reading/clickhouse";

export const databaseRedundancy: ResourceRule = {
  id: "database-redundancy",
  level: "advisory",
  severity: "medium",
  reason: "A database with a single replica is unavailable whenever its node fails or is drained.",
  fix: "Run three MariaDB replicas with Galera, or at least two ClickHouse replicas.",
  kinds: [Kind.MariaDb, Kind.ClickHouse],
  *check(database) {
    const replicas = database.props.at("spec.replicas");
    if (database.kind === Kind.MariaDb && replicas.number(1) < 2)
      yield replicas.violation("MariaDB has a single replica.");
    for (const cluster of clustersOf(database))
      if (layoutOf(cluster).replicas < 2)
        yield cluster.at("layout.replicasCount").violation("This ClickHouse cluster has a single replica.");
  },
};
