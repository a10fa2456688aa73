import { MARIADB } from "../../../../components/catalog/databases";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { operatorMayPredate } from "../../../reading/databases";

const FIXED_IN = MARIADB.operatorFixes.emptyBootstrap;

export const galeraEmptyBootstrap: StackRule = {
  id: "galera-empty-bootstrap",
  level: "advisory",
  severity: "high",
  reason:
    `Before mariadb-operator ${FIXED_IN}, automatic recovery can bootstrap a Galera cluster from an empty node, ` +
    "which then overwrites the data on the other nodes.",
  fix:
    "Set spec.galera.recovery.enabled to false and recover manually, " +
    `or upgrade mariadb-operator to ${FIXED_IN} or later.`,
  kinds: [Kind.MariaDb],
  *checkAmong({ props }, inventory) {
    const recovery = props.at("spec.galera.recovery");
    // The operator enables recovery by default only when the whole `recovery` block is absent.
    const isAutomatic = recovery.isAbsent || recovery.at("enabled").isOn;
    if (props.at("spec.galera.enabled").isOn && isAutomatic && operatorMayPredate(FIXED_IN, inventory))
      yield recovery.at("enabled").violation("Automatic recovery may bootstrap the cluster from an empty node.");
  },
};
