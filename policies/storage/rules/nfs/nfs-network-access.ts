import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nfsNetworkAccess: ResourceRule = {
  id: "nfs-network-access",
  level: "mandatory",
  severity: "high",
  reason:
    "An NFS share in Azure Files is reachable only through a private endpoint or a service endpoint. The firewall's " +
    "IP rules do not apply to it.",
  fix:
    "Use a private endpoint, or leave publicNetworkAccess enabled and list the clients' subnets in " +
    "networkRuleSet.virtualNetworkRules.",
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    if (!props.at("kind").is("FileStorage")) return;
    const ipRules = props.at("networkRuleSet.ipRules");
    const networkRules = props.at("networkRuleSet.virtualNetworkRules");
    const access = props.at("publicNetworkAccess");
    if (access.is("Disabled") && networkRules.isSet && !networkRules.isEmpty) {
      yield networkRules.violation("Virtual network rules have no effect while public network access is disabled.");
    }
    const isForNfs = props.at("enableHttpsTrafficOnly").isOff;
    if (isForNfs && access.isNot("Disabled") && ipRules.isSet && !ipRules.isEmpty && networkRules.isEmpty) {
      yield ipRules.violation("The firewall has only IP rules, which do not allow NFS clients.");
    }
  },
};
