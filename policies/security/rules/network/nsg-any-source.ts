import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { inboundRules, oneOrMany, openSource } from "../../../reading/network";

export const nsgAnySource: ResourceRule = {
  id: "nsg-any-source",
  level: "advisory",
  severity: "medium",
  reason:
    "A Slurm cluster has no service for the whole internet. HTTPS alone is passed over, because Bastion needs it.",
  fix: "Narrow the source to your own addresses.",
  covers: ["Azure.NSG.AnyInboundSource", "CKV_AZURE_77", "CKV_AZURE_160"],
  kinds: [Kind.SecurityGroup, Kind.SecurityRule],
  *check(resource) {
    for (const rule of inboundRules(resource).filter((candidate) => candidate.at("access").is("Allow"))) {
      const source = openSource(rule);
      const ports = oneOrMany(rule, "destinationPortRange", "destinationPortRanges");
      if (source && ports.some((port) => port.isNot("443"))) yield source.violation("This rule admits everyone.");
    }
  },
};
