import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { userSettings } from "../../../reading/clickhouse";
import { coversInternet } from "../../../reading/network";

export const clickhouseOpenNetworks: ResourceRule = {
  id: "clickhouse-open-networks",
  level: "mandatory",
  severity: "high",
  reason: "Only its password protects a ClickHouse user that may connect from any address.",
  fix:
    "List only the clients' IP ranges, such as the pod CIDR, in the user's networks/ip, and remove a " +
    "networks/host_regexp that matches every host.",
  kinds: [Kind.ClickHouse],
  *check(installation) {
    for (const { setting, field } of userSettings(installation)) {
      const isOpen = (entry: Field): boolean =>
        (setting === "networks/ip" && coversInternet(entry.text() ?? "")) ||
        (setting === "networks/host_regexp" && entry.matches(/^\^?\.[*+]\$?$/));
      for (const entry of field.items().filter(isOpen))
        yield entry.violation("This lets the user connect from any address.");
    }
  },
};
