import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nfsNetworkAccess: ResourceRule = {
  id: "nfs-network-access",
  level: "mandatory",
  severity: "high",
  reason:
    "Azure Files NFS is reached only through a private endpoint or a service endpoint. IP rules do not apply to it.",
  fix: "Use a private endpoint, or keep public access on with virtualNetworkRules.",
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    if (!props.at("kind").is("FileStorage")) return;
    const [ipRules, networkRules] = [
      props.at("networkRuleSet.ipRules"),
      props.at("networkRuleSet.virtualNetworkRules"),
    ];
    const access = props.at("publicNetworkAccess");
    if (access.is("Disabled") && networkRules.isSet && !networkRules.isEmpty) {
      yield networkRules.violation("These rules have no effect while public access is off.");
    }
    const isForNfs = props.at("enableHttpsTrafficOnly").isOff;
    if (isForNfs && access.isNot("Disabled") && ipRules.isSet && !ipRules.isEmpty && networkRules.isEmpty) {
      yield ipRules.violation("No NFS client gets in by its address.");
    }
  },
};
