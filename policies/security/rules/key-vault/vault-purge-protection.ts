import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vaultPurgeProtection: ResourceRule = {
  id: "vault-purge-protection",
  level: "advisory",
  severity: "medium",
  reason: "Without purge protection, whoever deletes a vault can also make that final.",
  fix: "Set properties.enablePurgeProtection to true. It cannot be turned off again.",
  covers: ["Azure.KeyVault.PurgeProtect", "CKV_AZURE_110", "CKV_AZURE_42"],
  kinds: [Kind.Vault],
  *check({ props }) {
    const protection = props.at("properties.enablePurgeProtection");
    if (protection.isNotOn) yield protection.violation("The vault can be purged.");
  },
};
