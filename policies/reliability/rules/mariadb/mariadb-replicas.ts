import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { MARIADB_KINDS, mariaDbSpecs } from "../../../reading/databases";

export const mariadbReplicas: ResourceRule = {
  id: "mariadb-replicas",
  level: "mandatory",
  severity: "high",
  reason:
    "mariadb-operator rejects multiple replicas without Galera or replication, either mode with a single replica, " +
    "both modes together, and Galera with an even number of replicas.",
  fix: "Use one replica with neither mode, or three replicas with either galera.enabled or replication.enabled.",
  kinds: MARIADB_KINDS,
  *check(resource) {
    for (const spec of mariaDbSpecs(resource)) {
      const replicas = spec.at("replicas");
      const galera = spec.at("galera.enabled");
      const replication = spec.at("replication.enabled");
      const count = replicas.number(1);
      if (count > 1 && galera.isNotOn && replication.isNotOn)
        yield replicas.violation("Multiple replicas require Galera or replication.");
      if (count <= 1 && (galera.isOn || replication.isOn))
        yield replicas.violation("Galera and replication require more than one replica.");
      if (galera.isOn && replication.isOn)
        yield replication.violation("Replication and Galera cannot both be enabled.");
      if (galera.isOn && count % 2 === 0 && spec.at("replicasAllowEvenNumber").isNotOn)
        yield replicas.violation("Galera needs an odd number of replicas to keep quorum.");
      for (const index of [spec.at("galera.primary.podIndex"), spec.at("replication.primary.podIndex")]) {
        if (index.number() >= count || index.number() < 0) yield index.violation("No replica has this podIndex.");
      }
      if (resource.kind === Kind.SlurmCluster && count > 1 && replication.isOn)
        yield replicas.violation("Soperator connects slurmdbd to any replica, but only the primary accepts writes.");
    }
  },
};
