import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf, layoutOf } from "../../../reading/clickhouse";

export const clickhouseInterServerSecret: ResourceRule = {
  id: "clickhouse-inter-server-secret",
  level: "mandatory",
  severity: "high",
  reason:
    "Without an inter-server secret, distributed queries run on the other hosts as the default user, whoever sent " +
    "them, and that user cannot be given a password.",
  fix: 'Set the cluster\'s secret.valueFrom.secretKeyRef, or set secret.auto to "true".',
  kinds: [Kind.ClickHouse],
  *check(installation) {
    for (const cluster of clustersOf(installation)) {
      const { shards, replicas } = layoutOf(cluster);
      const secret = cluster.at("secret");
      const hasNoSecret = secret.at("value").isEmpty && secret.at("valueFrom").isEmpty && secret.at("auto").isNotOn;
      if ((shards > 1 || replicas > 1) && hasNoSecret)
        yield secret.violation("The cluster has several hosts and no inter-server secret.");
    }
  },
};
