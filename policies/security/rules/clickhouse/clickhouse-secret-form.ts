import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { userSettings } from "../../../reading/clickhouse";

export const clickhouseSecretForm: ResourceRule = {
  id: "clickhouse-secret-form",
  level: "advisory",
  severity: "low",
  reason:
    'With the deprecated k8s_secret form, a Secret that cannot be read leaves the user with the password "default".',
  fix: "Use valueFrom.secretKeyRef.",
  kinds: [Kind.ClickHouse],
  *check(installation) {
    for (const { setting, field } of userSettings(installation)) {
      if (setting.startsWith("k8s_secret_") && field.isSet) yield field.violation("This form is deprecated.");
    }
  },
};
