import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf, userSettings } from "../../../reading/clickhouse";

export const clickhouseSettings: ResourceRule = {
  id: "clickhouse-settings",
  level: "mandatory",
  severity: "medium",
  reason: "The operator's flags are text, and ClickHouse refuses a user with both grants and allow_databases.",
  fix: "Quote the flag, and scope a user by grants alone.",
  kinds: [Kind.ClickHouse],
  *check(installation) {
    for (const flag of clustersOf(installation).flatMap((cluster) =>
      ["secure", "insecure", "secret.auto"].map((path) => cluster.at(path)),
    )) {
      if (typeof flag.raw === "boolean") yield flag.violation("This must be text.");
    }
    const settings = userSettings(installation);
    const granted = new Set(settings.filter(({ setting }) => setting.startsWith("grants")).map(({ user }) => user));
    for (const { user, setting, field } of settings) {
      if (granted.has(user) && /^(allow_databases|access_management)/.test(setting) && field.isSet)
        yield field.violation("The user has grants too.");
    }
  },
};
