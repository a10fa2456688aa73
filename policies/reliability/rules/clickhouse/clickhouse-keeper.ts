import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf, layoutOf } from "../../../reading/clickhouse";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

export const clickhouseKeeper: ResourceRule = {
  id: "clickhouse-keeper",
  level: "advisory",
  severity: "medium",
  reason:
    "Replicated tables need Keeper, and an even number of Keeper servers tolerates no more failures than one fewer.",
  fix: "Point configuration.zookeeper at a Keeper of one or three servers.",
  kinds: CLICKHOUSE_KINDS,
  *check(installation) {
    for (const cluster of clustersOf(installation)) {
      const { replicas } = layoutOf(cluster);
      const count = cluster.at("layout.replicasCount");
      const hasNoKeeper = [installation.props.at("spec.configuration.zookeeper"), cluster.at("zookeeper")].every(
        ({ isEmpty }) => isEmpty,
      );
      if (installation.kind === Kind.Keeper && replicas % 2 === 0) yield count.violation("This number is even.");
      if (installation.kind === Kind.ClickHouse && replicas > 1 && hasNoKeeper)
        yield count.violation("Without Keeper the replicas share no data.");
    }
  },
};
