import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { inboundRules, oneOrMany, openSource } from "../../../reading/network";

export const nsgAnySource: ResourceRule = {
  id: "nsg-any-source",
  level: "advisory",
  severity: "medium",
  reason:
    "No service of a Slurm cluster needs to be reachable from the whole internet. A rule for port 443 alone is not " +
    "reported, because Azure Bastion requires one.",
  fix: "Restrict sourceAddressPrefix or sourceAddressPrefixes to your own IP ranges.",
  covers: ["Azure.NSG.AnyInboundSource", "CKV_AZURE_77", "CKV_AZURE_160"],
  kinds: [Kind.SecurityGroup, Kind.SecurityRule],
  *check(resource) {
    for (const rule of inboundRules(resource).filter((candidate) => candidate.at("access").is("Allow"))) {
      const source = openSource(rule);
      const ports = oneOrMany(rule, "destinationPortRange", "destinationPortRanges");
      if (source && ports.some((port) => port.isNot("443")))
        yield source.violation("This security rule allows inbound traffic from the internet.");
    }
  },
};
