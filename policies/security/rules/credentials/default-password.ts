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
  reason: "A chart's default password is public, and the ClickHouse operator's own may manage every installation.",
  fix: "Generate a password. For the ClickHouse operator's chart, set secret.create to false and supply the Secret.",
  kinds: [...HELM_KINDS, Kind.Secret, Kind.MariaDb],
  *check(resource) {
    const { kind, props } = resource;
    const [chartPassword, emptyRoot] = [props.at("values.secret.password"), props.at("spec.rootEmptyPassword")];
    const usesChartSecret = isReleaseOf(resource, OPERATORS.clickhouse) && props.at("values.secret.create").isNotOff;
    if (usesChartSecret && (chartPassword.isAbsent || chartPassword.is(OPERATOR_DEFAULT))) {
      yield chartPassword.violation("The operator signs in with the chart's default.");
    }
    if (emptyRoot.isOn) yield emptyRoot.violation("The server's root needs nothing to sign in.");
    for (const { field, text } of kind === Kind.Secret ? secretEntries(resource) : []) {
      if (/passw/i.test(field.key) && WELL_KNOWN.includes(text.toLowerCase()))
        yield field.violation("This is a well-known value.");
    }
  },
};
