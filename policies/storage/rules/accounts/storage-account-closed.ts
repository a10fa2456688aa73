import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { coversInternet } from "../../../reading/network";

export const storageAccountClosed: ResourceRule = {
  id: "storage-account-closed",
  level: "mandatory",
  severity: "critical",
  reason:
    "A storage account's firewall allows all networks by default, " +
    "and network access is the only access control that an NFS share has.",
  fix:
    "Set publicNetworkAccess to Disabled and use a private endpoint, or set networkRuleSet.defaultAction to Deny and " +
    "allow only your own networks.",
  covers: ["Azure.Storage.Firewall", "CKV_AZURE_35"],
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    if (!props.at("publicNetworkAccess").isNot("Disabled", "SecuredByPerimeter")) return;
    const action = props.at("networkRuleSet.defaultAction");
    if (action.isNot("Deny")) yield action.violation("The storage account's firewall allows all networks.");
    for (const rule of props.at("networkRuleSet.ipRules").items()) {
      if (coversInternet(rule.at("iPAddressOrRange").text() ?? ""))
        yield rule.violation("This IP rule opens the storage account to the internet.");
    }
  },
};
