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
    "slurmdbd must write to the primary alone, and the container that waits for the database signs in without a certificate.",
  fix: "With replicas, use the host <name>-primary. Do not require a client certificate of Slurm's user.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const external = role(cluster, "accounting.externalDB");
    const [service = ""] = external.at("host").text()?.split(".") ?? [];
    const server = inventory.referredTo(cluster, Kind.MariaDb, service.replace(/-(primary|secondary)$/, ""));
    if (!server || !external.at("enabled").isOn) return;
    const replicas = server.props.at("spec.replicas").number(1);
    const expected = `${objectName(server) ?? ""}${replicas > 1 ? "-primary" : ""}`;
    if (replicas > 0 && service !== expected)
      yield external.at("host").violation(`The Service to write to is ${expected}.`);
    for (const { props } of attachedTo(server, Kind.User, inventory)) {
      const isSlurms = external.at("user").is(props.at("spec.name").text() ?? props.at("metadata.name").text() ?? "");
      const needsCertificate =
        props.at("spec.require.x509").isOn ||
        ["issuer", "subject"].some((key) => props.at(`spec.require.${key}`).isSet);
      if (isSlurms && needsCertificate) yield external.at("user").violation("This user needs a client certificate.");
    }
  },
};
