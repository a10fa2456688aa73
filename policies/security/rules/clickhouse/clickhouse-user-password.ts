import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { PASSWORD_SETTING, userSettings } from "../../../reading/clickhouse";

/** Other ways to sign in. */
const OTHER_METHOD = /^(ldap|kerberos|ssl_certificates|ssh_keys)\b/;

export const clickhouseUserPassword: ResourceRule = {
  id: "clickhouse-user-password",
  level: "mandatory",
  severity: "critical",
  reason:
    'The operator gives a user without a password the password "default". A mistyped name in any key makes such a user.',
  fix: "Give the user a password with valueFrom.secretKeyRef, or correct the name.",
  kinds: [Kind.ClickHouse],
  *check(installation) {
    const settings = userSettings(installation);
    const signsIn = settings.filter(
      ({ setting, field }) => (PASSWORD_SETTING.test(setting) || OTHER_METHOD.test(setting)) && !field.isEmpty,
    );
    // The operator sets up these two itself.
    const settled = new Set(["default", "clickhouse_operator", ...signsIn.map(({ user }) => user)]);
    for (const { user, field } of settings) {
      if (!settled.has(user) && !field.isUnknown) yield field.violation("The user of this key has no password.");
      settled.add(user);
    }
  },
};
