import { isOlder } from "../../../../components/util/versions";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clustersOf } from "../../../reading/clickhouse";
import { OPERATORS, versionOf } from "../../../reading/operators";

/** The parts of `spec.configuration` whose entries can take their value from a Secret. */
const SECTIONS_WITH_SECRETS = ["users", "settings", "files"];

export const clickhouseOperatorVersion: StackRule = {
  id: "clickhouse-operator-version",
  level: "mandatory",
  severity: "high",
  reason:
    "Older versions of the ClickHouse operator silently ignore a cluster's inter-server secret (before 0.20.0) and " +
    "valueFrom references to Secrets (before 0.23.0).",
  fix: "Upgrade the ClickHouse operator.",
  kinds: [Kind.ClickHouse],
  *checkAmong(installation, inventory) {
    const version = versionOf(OPERATORS.clickhouse, inventory);
    const configuration = installation.props.at("spec.configuration");
    const fromSecrets = SECTIONS_WITH_SECRETS.flatMap((key) => configuration.at(key).members()).map((entry) =>
      entry.at("valueFrom"),
    );
    const features: [fields: Field[], since: string][] = [
      [clustersOf(installation).map((cluster) => cluster.at("secret")), "0.20.0"],
      [fromSecrets, "0.23.0"],
    ];
    for (const [fields, since] of features) {
      if (!isOlder(version, since)) continue;
      for (const field of fields)
        if (field.isSet)
          yield field.violation(`The installed operator ignores this secret, which requires ${since} or later.`);
    }
  },
};
