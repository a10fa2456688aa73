import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const accountingTls: ResourceRule = {
  id: "accounting-tls",
  level: "advisory",
  severity: "medium",
  reason:
    "Without a CA certificate, slurmdbd cannot verify the identity of its database server, " +
    "and might not use TLS at all.",
  fix: "Set accounting.externalDB.tls.serverCASecretRef. In a stack file, set accounting.external.caCertificate.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const external = role(cluster, "accounting.externalDB");
    const caSecret = external.at("tls.serverCASecretRef");
    const parameters = ["SSL_CA", "SSL_CAPATH"].map((key) => external.at("storageParameters").member(key));
    if (external.at("enabled").isOn && [caSecret, ...parameters].every(({ isEmpty }) => isEmpty))
      yield caSecret.violation("slurmdbd has no CA certificate to verify the database server with.");
  },
};
