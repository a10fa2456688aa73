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
    "The operator derives a volume's name from the installation's and the cluster's. If that is too long, it reports Completed with no pod.",
  fix: "Keep a cluster's name to 15 lower-case letters, digits and hyphens, and both names together to 41.",
  kinds: CLICKHOUSE_KINDS,
  *check(installation) {
    for (const name of clustersOf(installation)
      .map((cluster) => cluster.at("name"))
      .filter(({ isSet }) => isSet)) {
      if (!name.matches(/^[a-z0-9-]{1,15}$/)) yield name.violation("This is not a valid cluster name.");
      const length = `${objectName(installation) ?? ""}${name.text() ?? ""}`.length;
      if (length > CLICKHOUSE.maxInstallationPlusClusterLength)
        yield name.violation(`With the installation's name, this has ${length} characters.`);
    }
  },
};
