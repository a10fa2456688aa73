import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isEveryone } from "../../../reading/network";

export const vaultFirewall: ResourceRule = {
  id: "vault-firewall",
  level: "mandatory",
  severity: "high",
  reason: "By default the whole internet can reach a vault.",
  fix: "Set properties.publicNetworkAccess to disabled and use a private endpoint, or set networkAcls.defaultAction to Deny.",
  covers: ["Azure.KeyVault.Firewall", "CKV_AZURE_109", "CKV_AZURE_189", "CKV2_AZURE_32"],
  kinds: [Kind.Vault],
  *check({ props }) {
    if (!props.at("properties.publicNetworkAccess").isNot("disabled")) return;
    const action = props.at("properties.networkAcls.defaultAction");
    if (action.isNot("Deny")) yield action.violation("Any network can reach the vault.");
    for (const rule of props.at("properties.networkAcls.ipRules").items()) {
      if (isEveryone(rule.at("value").text() ?? "")) yield rule.violation("This rule admits the internet.");
    }
  },
};
