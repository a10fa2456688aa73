import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { clustersOf, userSettings } from "../../../reading/clickhouse";

const STRING_FLAGS = ["secure", "insecure", "secret.auto"];

export const clickhouseSettings: ResourceRule = {
  id: "clickhouse-settings",
  level: "mandatory",
  severity: "medium",
  reason:
    "The ClickHouseInstallation CRD declares its flags as strings, and ClickHouse rejects a user that has grants " +
    "together with allow_databases or access_management.",
  fix: 'Quote the flag, such as "true". Define a user\'s permissions with grants only.',
  kinds: [Kind.ClickHouse],
  *check(installation) {
    for (const flag of clustersOf(installation).flatMap((cluster) => STRING_FLAGS.map((path) => cluster.at(path)))) {
      if (typeof flag.raw === "boolean") yield flag.violation("Expected a string, not a boolean.");
    }
    const settings = userSettings(installation);
    const usersWithGrants = new Set(
      settings.filter(({ setting }) => setting.startsWith("grants")).map(({ user }) => user),
    );
    for (const { user, setting, field } of settings) {
      if (usersWithGrants.has(user) && /^(allow_databases|access_management)/.test(setting) && field.isSet)
        yield field.violation("This setting cannot be combined with the user's grants.");
    }
  },
};
