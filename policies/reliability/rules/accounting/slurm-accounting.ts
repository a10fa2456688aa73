import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

const EXTERNAL_DB_FIELDS = ["host", "user", "passwordSecretKeyRef.name", "passwordSecretKeyRef.key"];

export const slurmAccounting: ResourceRule = {
  id: "slurm-accounting",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator reconfigures Slurm through slurmrestd, which it deploys only when accounting is enabled, and " +
    "accounting requires exactly one database.",
  fix:
    "Under slurmNodes, enable accounting and rest. Then enable either accounting.externalDB, with its host, user " +
    "and passwordSecretKeyRef, or accounting.mariadbOperator.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const accounting = role(cluster, "accounting");
    const externalDb = role(cluster, "accounting.externalDB");
    for (const enabled of [accounting.at("enabled"), role(cluster, "rest.enabled")]) {
      if (enabled.isNotOn)
        yield enabled.violation("While this is disabled, Slurm configuration changes never take effect.");
    }
    if (!accounting.at("enabled").isOn) return;
    const modes = [externalDb.at("enabled"), accounting.at("mariadbOperator.enabled")];
    if (modes.every(({ isOn }) => isOn))
      yield externalDb.at("enabled").violation("Both externalDB and mariadbOperator are enabled.");
    if (modes.every(({ isNotOn }) => isNotOn))
      yield externalDb.at("enabled").violation("Neither externalDB nor mariadbOperator is enabled.");
    for (const field of EXTERNAL_DB_FIELDS.map((path) => externalDb.at(path))) {
      if (externalDb.at("enabled").isOn && field.isEmpty)
        yield field.violation("This field is required when externalDB is enabled.");
    }
  },
};
