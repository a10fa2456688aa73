import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { PASSWORD_SETTING, userSettings } from "../../../reading/clickhouse";

/** The settings of a user that authenticates without a password. */
const OTHER_AUTHENTICATION = /^(ldap|kerberos|ssl_certificates|ssh_keys)\b/;

export const clickhouseUserPassword: ResourceRule = {
  id: "clickhouse-user-password",
  level: "mandatory",
  severity: "critical",
  reason:
    'The ClickHouse operator gives the password "default" to a user that has none. A misspelled user name in any key ' +
    "of spec.configuration.users creates such a user.",
  fix: "Set the user's password with valueFrom.secretKeyRef, or correct the user name in the key.",
  kinds: [Kind.ClickHouse],
  *check(installation) {
    const settings = userSettings(installation);
    const authentication = settings.filter(
      ({ setting, field }) => (PASSWORD_SETTING.test(setting) || OTHER_AUTHENTICATION.test(setting)) && !field.isEmpty,
    );
    // The operator configures default and clickhouse_operator itself. Each other user is reported only once.
    const skippedUsers = new Set(["default", "clickhouse_operator", ...authentication.map(({ user }) => user)]);
    for (const { user, field } of settings) {
      if (!skippedUsers.has(user) && !field.isUnknown)
        yield field.violation("This key defines a user that has no password.");
      skippedUsers.add(user);
    }
  },
};
