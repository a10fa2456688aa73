import { Kind } from "../../../engine/kinds";
import { objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { attachedTo, servesSlurm } from "../../../reading/databases";

const ENOUGH = 50;

export const mariadbConnections: StackRule = {
  id: "mariadb-connections",
  level: "advisory",
  severity: "medium",
  reason:
    "slurmdbd opens a connection for each client, and the operator caps a user at 10, or at 20 through spec.username.",
  fix: "Declare a User with maxUserConnections of about 100.",
  kinds: [Kind.MariaDb],
  *checkAmong(server, inventory) {
    if (!servesSlurm(server, inventory)) return;
    const shortcut = server.props.at("spec.username");
    if (shortcut.isSet) yield shortcut.violation("This user has 20 connections.");
    const writers = attachedTo(server, Kind.Grant, inventory).filter(({ props }) =>
      props
        .at("spec.privileges")
        .items()
        .some((privilege) => privilege.is("ALL", "ALL PRIVILEGES")),
    );
    for (const user of attachedTo(server, Kind.User, inventory)) {
      const name = user.props.at("spec.name").text(objectName(user)) ?? "";
      const limit = user.props.at("spec.maxUserConnections").number(10);
      if (limit > 0 && limit < ENOUGH && writers.some(({ props }) => props.at("spec.username").is(name))) {
        yield server.props.violation(`${user.name} has only ${limit} connections.`);
      }
    }
  },
};
