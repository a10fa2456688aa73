import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { userSettings } from "../../../reading/clickhouse";
import { isEveryone } from "../../../reading/network";

export const clickhouseOpenNetworks: ResourceRule = {
  id: "clickhouse-open-networks",
  level: "mandatory",
  severity: "high",
  reason: "A user that is open to every address depends on its password alone.",
  fix: "List only the ranges of its clients, such as the pod range.",
  kinds: [Kind.ClickHouse],
  *check(installation) {
    for (const { setting, field } of userSettings(installation)) {
      const isOpen = (entry: Field): boolean =>
        (setting === "networks/ip" && isEveryone(entry.text() ?? "")) ||
        (setting === "networks/host_regexp" && entry.matches(/^\^?\.[*+]\$?$/));
      for (const entry of field.items().filter(isOpen))
        yield entry.violation("The user may sign in from every address.");
    }
  },
};
