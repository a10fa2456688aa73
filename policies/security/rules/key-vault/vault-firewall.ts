import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { coversInternet } from "../../../reading/network";

export const vaultFirewall: ResourceRule = {
  id: "vault-firewall",
  level: "mandatory",
  severity: "high",
  reason: "By default, a key vault is reachable from the whole internet.",
  fix:
    "Set properties.publicNetworkAccess to disabled and use a private endpoint, or set " +
    "properties.networkAcls.defaultAction to Deny and allow only your own IP ranges.",
  covers: ["Azure.KeyVault.Firewall", "CKV_AZURE_109", "CKV_AZURE_189", "CKV2_AZURE_32"],
  kinds: [Kind.Vault],
  *check({ props }) {
    if (!props.at("properties.publicNetworkAccess").isNot("disabled")) return;
    const action = props.at("properties.networkAcls.defaultAction");
    if (action.isNot("Deny")) yield action.violation("The key vault's firewall allows all networks.");
    for (const rule of props.at("properties.networkAcls.ipRules").items()) {
      if (coversInternet(rule.at("value").text() ?? ""))
        yield rule.violation("This IP rule opens the key vault to the internet.");
    }
  },
};
