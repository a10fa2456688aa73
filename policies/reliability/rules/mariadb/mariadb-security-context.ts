import type { ResourceRule } from "../../../engine/rule";
import { MARIADB_KINDS, mariaDbSpecs } from "../../../reading/databases";

export const mariadbSecurityContext: ResourceRule = {
  id: "mariadb-security-context",
  level: "mandatory",
  severity: "high",
  reason:
    "Setting podSecurityContext replaces mariadb-operator's entire default, and without an fsGroup MariaDB cannot " +
    "write to its volume.",
  fix: "Omit podSecurityContext, or set its runAsUser, runAsGroup and fsGroup to 999.",
  kinds: MARIADB_KINDS,
  *check(resource) {
    for (const context of mariaDbSpecs(resource).map((spec) => spec.at("podSecurityContext"))) {
      if (context.isSet && context.at("fsGroup").isAbsent && context.at("runAsUser").isNot("0")) {
        yield context.violation("podSecurityContext has no fsGroup, so the data volume is not writable.");
      }
    }
  },
};
