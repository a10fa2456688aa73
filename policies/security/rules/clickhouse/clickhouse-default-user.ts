import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { PASSWORD_SETTING, userSettings } from "../../../reading/clickhouse";

export const clickhouseDefaultUser: ResourceRule = {
  id: "clickhouse-default-user",
  level: "advisory",
  severity: "medium",
  reason: "The default user has no password, and anything that runs in the installation's pods can be it.",
  fix: "Give default/password a value from a Secret, and each cluster an inter-server secret.",
  kinds: [Kind.ClickHouse],
  *check(installation) {
    const users = installation.props.at("spec.configuration.users");
    const isLocked = userSettings(installation).some(
      ({ user, setting, field }) => user === "default" && PASSWORD_SETTING.test(setting) && !field.isEmpty,
    );
    if (!users.isUnknown && !isLocked)
      yield users.member("default/password").violation("The default user is not locked.");
  },
};
