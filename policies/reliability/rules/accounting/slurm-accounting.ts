import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const slurmAccounting: ResourceRule = {
  id: "slurm-accounting",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator reloads Slurm through REST, which it deploys only with accounting, and accounting needs exactly one database.",
  fix: "Enable accounting and rest, and either externalDB, with its host, user and password, or mariadbOperator.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const [accounting, external] = [role(cluster, "accounting"), role(cluster, "accounting.externalDB")];
    for (const enabled of [accounting.at("enabled"), role(cluster, "rest.enabled")]) {
      if (enabled.isNotOn) yield enabled.violation("With this off, no change of configuration takes effect.");
    }
    if (!accounting.at("enabled").isOn) return;
    const modes = [external.at("enabled"), accounting.at("mariadbOperator.enabled")];
    if (modes.every(({ isOn }) => isOn)) yield external.at("enabled").violation("Both kinds of database are on.");
    if (modes.every(({ isNotOn }) => isNotOn)) yield external.at("enabled").violation("Accounting has no database.");
    for (const field of ["host", "user", "passwordSecretKeyRef.name", "passwordSecretKeyRef.key"].map((path) =>
      external.at(path),
    )) {
      if (external.at("enabled").isOn && field.isEmpty) yield field.violation("The external database needs this.");
    }
  },
};
