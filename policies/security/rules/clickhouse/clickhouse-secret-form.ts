import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { userSettings } from "../../../reading/clickhouse";

export const clickhouseSecretForm: ResourceRule = {
  id: "clickhouse-secret-form",
  level: "advisory",
  severity: "low",
  reason:
    "With the deprecated k8s_secret_ settings, " +
    'a user gets the password "default" when the operator cannot read the Secret.',
  fix:
    "Remove the k8s_secret_ or k8s_secret_env_ prefix from the key, " +
    "and reference the Secret with valueFrom.secretKeyRef.",
  kinds: [Kind.ClickHouse],
  *check(installation) {
    for (const { setting, field } of userSettings(installation)) {
      if (setting.startsWith("k8s_secret_") && field.isSet)
        yield field.violation("This setting uses the deprecated k8s_secret_ syntax.");
    }
  },
};
