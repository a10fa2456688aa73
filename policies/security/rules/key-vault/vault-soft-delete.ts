import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vaultSoftDelete: ResourceRule = {
  id: "vault-soft-delete",
  level: "mandatory",
  severity: "high",
  reason:
    "Without soft delete a deleted vault is gone with its secrets. Azure refuses a retention outside 7 to 90 days, and purge protection set to false.",
  fix: "Keep soft delete on for 7 to 90 days, and leave enablePurgeProtection out unless it is true.",
  covers: ["Azure.KeyVault.SoftDelete", "CKV_AZURE_111"],
  kinds: [Kind.Vault],
  remediable: true,
  *check({ props }) {
    const [enabled, days] = [props.at("properties.enableSoftDelete"), props.at("properties.softDeleteRetentionInDays")];
    const purgeProtection = props.at("properties.enablePurgeProtection");
    if (enabled.isOff) yield enabled.violation("Soft delete is off.", true);
    if (days.number() < 7 || days.number() > 90) yield days.violation("Azure refuses this retention.");
    if (purgeProtection.isOff) yield purgeProtection.violation("Azure refuses false here.");
  },
};
