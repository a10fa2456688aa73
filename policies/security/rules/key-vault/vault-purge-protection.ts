import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vaultPurgeProtection: ResourceRule = {
  id: "vault-purge-protection",
  level: "advisory",
  severity: "medium",
  reason:
    "Without purge protection, a deleted key vault or secret can be purged during its retention period, " +
    "and then cannot be recovered.",
  fix: "Set properties.enablePurgeProtection to true. It cannot be disabled afterwards.",
  covers: ["Azure.KeyVault.PurgeProtect", "CKV_AZURE_110", "CKV_AZURE_42"],
  kinds: [Kind.Vault],
  *check({ props }) {
    const protection = props.at("properties.enablePurgeProtection");
    if (protection.isNotOn) yield protection.violation("Purge protection is disabled.");
  },
};
