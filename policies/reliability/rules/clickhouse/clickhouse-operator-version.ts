import { isOlder } from "../../../../components/util/versions";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clustersOf } from "../../../reading/clickhouse";
import { OPERATORS, versionOf } from "../../../reading/operators";

export const clickhouseOperatorVersion: StackRule = {
  id: "clickhouse-operator-version",
  level: "mandatory",
  severity: "high",
  reason:
    "An older operator ignores, without an event, the inter-server secret (before 0.20.0) and values from Secrets (before 0.23.0).",
  fix: "Upgrade the operator.",
  kinds: [Kind.ClickHouse],
  *checkAmong(installation, inventory) {
    const version = versionOf(OPERATORS.clickhouse, inventory);
    const configuration = installation.props.at("spec.configuration");
    const fromSecrets = ["users", "settings", "files"]
      .flatMap((key) => configuration.at(key).members())
      .map((entry) => entry.at("valueFrom"));
    const features: [Field[], string][] = [
      [clustersOf(installation).map((cluster) => cluster.at("secret")), "0.20.0"],
      [fromSecrets, "0.23.0"],
    ];
    for (const [fields, since] of features.filter(([, first]) => isOlder(version, first))) {
      for (const field of fields)
        if (field.isSet) yield field.violation(`This operator version ignores this secret; it needs ${since}.`);
    }
  },
};
