import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const accountingTls: ResourceRule = {
  id: "accounting-tls",
  level: "advisory",
  severity: "medium",
  reason:
    "Unless it is given the server's authority, slurmdbd cannot tell its database from an impostor, and may not use TLS at all.",
  fix: "Set externalDB.tls.serverCASecretRef; in a stack file, set accounting.external.caCertificate.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const external = role(cluster, "accounting.externalDB");
    const authority = external.at("tls.serverCASecretRef");
    const parameters = ["SSL_CA", "SSL_CAPATH"].map((key) => external.at("storageParameters").member(key));
    if (external.at("enabled").isOn && [authority, ...parameters].every(({ isEmpty }) => isEmpty))
      yield authority.violation("slurmdbd has no authority to check the database against.");
  },
};
