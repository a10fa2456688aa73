import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { MARIADB_KINDS, mariaDbSpecs } from "../../../reading/databases";

export const mariadbReplicas: ResourceRule = {
  id: "mariadb-replicas",
  level: "mandatory",
  severity: "high",
  reason:
    "mariadb-operator refuses replicas without Galera or replication, either of those with one server, both at once, and an even Galera.",
  fix: "Use one server alone, or three with one of the two.",
  kinds: MARIADB_KINDS,
  *check(resource) {
    for (const spec of mariaDbSpecs(resource)) {
      const [replicas, galera, replication] = [
        spec.at("replicas"),
        spec.at("galera.enabled"),
        spec.at("replication.enabled"),
      ];
      const count = replicas.number(1);
      if (count > 1 && galera.isNotOn && replication.isNotOn)
        yield replicas.violation("The replicas have neither replication nor Galera.");
      if (count <= 1 && (galera.isOn || replication.isOn)) yield replicas.violation("One server cannot replicate.");
      if (galera.isOn && replication.isOn) yield replication.violation("Galera is on as well.");
      if (galera.isOn && count % 2 === 0 && spec.at("replicasAllowEvenNumber").isNotOn)
        yield replicas.violation("An even Galera cannot keep its quorum.");
      for (const index of [spec.at("galera.primary.podIndex"), spec.at("replication.primary.podIndex")]) {
        if (index.number() >= count || index.number() < 0) yield index.violation("There is no such replica.");
      }
      if (resource.kind === Kind.SlurmCluster && count > 1 && replication.isOn)
        yield replicas.violation("Soperator sends slurmdbd's writes to any replica.");
    }
  },
};
