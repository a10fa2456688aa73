import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { secretEntries } from "../../../reading/credentials";
import { HELM_KINDS, isReleaseOf, OPERATORS } from "../../../reading/operators";

const OPERATOR_DEFAULT = "clickhouse_operator_password";
const WELL_KNOWN = [OPERATOR_DEFAULT, "password", "changeme", "default", "admin", "root", "mariadb", "mariadb11!"];

export const defaultPassword: ResourceRule = {
  id: "default-password",
  level: "mandatory",
  severity: "critical",
  reason:
    "Default and well-known passwords are public. The default in the ClickHouse operator's chart belongs to a user " +
    "that can manage every installation.",
  fix:
    "Use a generated password. For the ClickHouse operator's chart, " +
    "set secret.create to false and create the Secret yourself.",
  kinds: [...HELM_KINDS, Kind.Secret, Kind.MariaDb],
  *check(resource) {
    const { kind, props } = resource;
    const chartPassword = props.at("values.secret.password");
    const emptyRoot = props.at("spec.rootEmptyPassword");
    const usesChartSecret = isReleaseOf(resource, OPERATORS.clickhouse) && props.at("values.secret.create").isNotOff;
    if (usesChartSecret && (chartPassword.isAbsent || chartPassword.is(OPERATOR_DEFAULT))) {
      yield chartPassword.violation("The ClickHouse operator authenticates with the chart's default password.");
    }
    if (emptyRoot.isOn) yield emptyRoot.violation("The MariaDB root user has an empty password.");
    for (const { field, text } of kind === Kind.Secret ? secretEntries(resource) : []) {
      if (/passw/i.test(field.key) && WELL_KNOWN.includes(text.toLowerCase()))
        yield field.violation("This Secret holds a well-known password.");
    }
  },
};
