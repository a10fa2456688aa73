import { MARIADB } from "../../../../components/catalog/databases";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { operatorMayPredate } from "../../../reading/databases";

const FIXED_IN = MARIADB.operatorFixes.emptyBootstrap;

export const galeraEmptyBootstrap: StackRule = {
  id: "galera-empty-bootstrap",
  level: "advisory",
  severity: "high",
  reason: `Before mariadb-operator ${FIXED_IN}, automatic recovery can restart a Galera cluster from an empty server, which then overwrites the others.`,
  fix: `Set galera.recovery.enabled to false and recover by hand, or use operator ${FIXED_IN} or later.`,
  kinds: [Kind.MariaDb],
  *checkAmong({ props }, inventory) {
    const recovery = props.at("spec.galera.recovery");
    // The operator turns it on only where the whole block is absent.
    const isAutomatic = recovery.isAbsent || recovery.at("enabled").isOn;
    if (props.at("spec.galera.enabled").isOn && isAutomatic && operatorMayPredate(FIXED_IN, inventory))
      yield recovery.at("enabled").violation("Recovery may choose an empty server.");
  },
};
