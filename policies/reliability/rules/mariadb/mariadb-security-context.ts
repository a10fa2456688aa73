import type { ResourceRule } from "../../../engine/rule";
import { MARIADB_KINDS, mariaDbSpecs } from "../../../reading/databases";

export const mariadbSecurityContext: ResourceRule = {
  id: "mariadb-security-context",
  level: "mandatory",
  severity: "high",
  reason:
    "Any pod security context replaces the operator's whole default, and without an fsGroup the server cannot write its volume.",
  fix: "Leave podSecurityContext out, or set runAsUser, runAsGroup and fsGroup to 999.",
  kinds: MARIADB_KINDS,
  *check(resource) {
    for (const context of mariaDbSpecs(resource).map((spec) => spec.at("podSecurityContext"))) {
      if (context.isSet && context.at("fsGroup").isAbsent && context.at("runAsUser").isNot("0")) {
        yield context.violation("This pod security context has no fsGroup, which leaves the volume unwritable.");
      }
    }
  },
};
