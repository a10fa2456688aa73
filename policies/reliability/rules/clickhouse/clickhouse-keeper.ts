import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf, layoutOf } from "../../../reading/clickhouse";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

export const clickhouseKeeper: ResourceRule = {
  id: "clickhouse-keeper",
  level: "advisory",
  severity: "medium",
  reason:
    "Replicated ClickHouse tables require ClickHouse Keeper. A Keeper ensemble with an even number of servers " +
    "tolerates no more failures than one with a server fewer.",
  fix: "Run Keeper with one or three replicas, and list it in the ClickHouseInstallation's configuration.zookeeper.",
  kinds: CLICKHOUSE_KINDS,
  *check(installation) {
    for (const cluster of clustersOf(installation)) {
      const { replicas } = layoutOf(cluster);
      const count = cluster.at("layout.replicasCount");
      const hasNoKeeper = [installation.props.at("spec.configuration.zookeeper"), cluster.at("zookeeper")].every(
        ({ isEmpty }) => isEmpty,
      );
      if (installation.kind === Kind.Keeper && replicas % 2 === 0)
        yield count.violation("Keeper has an even number of replicas.");
      if (installation.kind === Kind.ClickHouse && replicas > 1 && hasNoKeeper)
        yield count.violation("The cluster has replicas but no Keeper, so they do not replicate any data.");
    }
  },
};
