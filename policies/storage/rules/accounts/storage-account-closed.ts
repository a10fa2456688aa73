import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isEveryone } from "../../../reading/network";

export const storageAccountClosed: ResourceRule = {
  id: "storage-account-closed",
  level: "mandatory",
  severity: "critical",
  reason: "The network is all that guards an NFS share, and an account's firewall is open by default.",
  fix: "Set publicNetworkAccess to Disabled and use a private endpoint, or set networkRuleSet.defaultAction to Deny.",
  covers: ["Azure.Storage.Firewall", "CKV_AZURE_35"],
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    if (!props.at("publicNetworkAccess").isNot("Disabled", "SecuredByPerimeter")) return;
    const action = props.at("networkRuleSet.defaultAction");
    if (action.isNot("Deny")) yield action.violation("Any network can reach this account.");
    for (const rule of props.at("networkRuleSet.ipRules").items()) {
      if (isEveryone(rule.at("iPAddressOrRange").text() ?? "")) yield rule.violation("This rule admits the internet.");
    }
  },
};
