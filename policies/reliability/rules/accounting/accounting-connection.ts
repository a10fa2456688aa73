import { Kind } from "../../../engine/kinds";
import { objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { attachedTo } from "../../../reading/databases";
import { role } from "../../../reading/slurm";

export const accountingConnection: StackRule = {
  id: "accounting-connection",
  level: "mandatory",
  severity: "high",
  reason:
    "slurmdbd must write only to the MariaDB primary, and the init container that waits for the database connects " +
    "without a client certificate.",
  fix:
    "When MariaDB has replicas, set externalDB.host to the <name>-primary Service. Do not set require.x509, " +
    "require.issuer or require.subject on Slurm's database User.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const externalDb = role(cluster, "accounting.externalDB");
    const [service = ""] = externalDb.at("host").text()?.split(".") ?? [];
    const server = inventory.referredTo(cluster, Kind.MariaDb, service.replace(/-(primary|secondary)$/, ""));
    if (!server || !externalDb.at("enabled").isOn) return;
    const replicas = server.props.at("spec.replicas").number(1);
    const expected = `${objectName(server) ?? ""}${replicas > 1 ? "-primary" : ""}`;
    if (replicas > 0 && service !== expected)
      yield externalDb.at("host").violation(`slurmdbd must connect to the Service ${expected}.`);
    for (const { props } of attachedTo(server, Kind.User, inventory)) {
      const isSlurmUser = externalDb
        .at("user")
        .is(props.at("spec.name").text() ?? props.at("metadata.name").text() ?? "");
      const needsCertificate =
        props.at("spec.require.x509").isOn ||
        ["issuer", "subject"].some((key) => props.at(`spec.require.${key}`).isSet);
      if (isSlurmUser && needsCertificate)
        yield externalDb.at("user").violation("This database user requires a client certificate.");
    }
  },
};
