import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isEveryone } from "../../../reading/network";

export const netappNetwork: ResourceRule = {
  id: "netapp-network",
  level: "advisory",
  severity: "medium",
  reason:
    "Basic network features cap the virtual network at 1,000 addresses, and an export to everyone trusts every peer as root.",
  fix: "Set networkFeatures to Standard, and export to the cluster's own range.",
  kinds: [Kind.NetAppVolume],
  *check({ props }) {
    const features = props.at("networkFeatures");
    if (features.isNot("Standard")) yield features.violation("The volume has basic network features.");
    for (const clients of props
      .at("exportPolicy.rules")
      .items()
      .map((rule) => rule.at("allowedClients"))) {
      if (clients.text()?.split(",").some(isEveryone)) yield clients.violation("The volume is exported to everyone.");
    }
  },
};
