import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { coversInternet } from "../../../reading/network";

export const netappNetwork: ResourceRule = {
  id: "netapp-network",
  level: "advisory",
  severity: "medium",
  reason:
    "Basic network features limit the virtual network to 1,000 IP addresses, and an export policy that allows all " +
    "clients trusts root on every peered network.",
  fix: "Set networkFeatures to Standard, and restrict allowedClients in exportPolicy.rules to the cluster's IP range.",
  kinds: [Kind.NetAppVolume],
  *check({ props }) {
    const features = props.at("networkFeatures");
    if (features.isNot("Standard")) yield features.violation("The volume uses Basic network features.");
    for (const rule of props.at("exportPolicy.rules").items()) {
      const clients = rule.at("allowedClients");
      if (clients.text()?.split(",").some(coversInternet))
        yield clients.violation("This export policy rule allows all clients.");
    }
  },
};
