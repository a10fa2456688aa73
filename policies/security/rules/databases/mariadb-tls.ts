import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const mariadbTls: ResourceRule = {
  id: "mariadb-tls",
  level: "advisory",
  severity: "medium",
  reason: "With TLS off, queries and job records cross the network as plain text.",
  fix: "Leave tls.enabled on.",
  kinds: [Kind.MariaDb],
  *check({ props }) {
    if (props.at("spec.tls.enabled").isOff) yield props.at("spec.tls.enabled").violation("The server offers no TLS.");
  },
};
