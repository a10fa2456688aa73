import { CLICKHOUSE } from "../../../../components/catalog/databases";
import { objectName } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf } from "../../../reading/clickhouse";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

export const clickhouseNames: ResourceRule = {
  id: "clickhouse-names",
  level: "mandatory",
  severity: "high",
  reason:
    "The ClickHouse operator derives a volume name from the installation and cluster names. When the result is too " +
    "long, it creates no pod but still reports Completed.",
  fix:
    "Keep the cluster name to 15 lower-case letters, digits and hyphens, and the installation and cluster names " +
    `together to ${CLICKHOUSE.maxInstallationPlusClusterLength} characters.`,
  kinds: CLICKHOUSE_KINDS,
  *check(installation) {
    const names = clustersOf(installation).map((cluster) => cluster.at("name"));
    for (const name of names.filter(({ isSet }) => isSet)) {
      if (!name.matches(/^[a-z0-9-]{1,15}$/)) yield name.violation("This is not a valid cluster name.");
      const length = `${objectName(installation) ?? ""}${name.text() ?? ""}`.length;
      if (length > CLICKHOUSE.maxInstallationPlusClusterLength)
        yield name.violation(`The installation and cluster names together have ${length} characters.`);
    }
  },
};
