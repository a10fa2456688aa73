import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const vaultSoftDelete: ResourceRule = {
  id: "vault-soft-delete",
  level: "mandatory",
  severity: "high",
  reason:
    "Without soft delete, a deleted key vault and its secrets cannot be recovered. Azure rejects a retention period " +
    "outside 7 to 90 days, and enablePurgeProtection set to false.",
  fix:
    "Leave enableSoftDelete on, set softDeleteRetentionInDays to between 7 and 90, " +
    "and omit enablePurgeProtection unless it is true.",
  covers: ["Azure.KeyVault.SoftDelete", "CKV_AZURE_111"],
  kinds: [Kind.Vault],
  remediable: true,
  *check({ props }) {
    const enabled = props.at("properties.enableSoftDelete");
    const days = props.at("properties.softDeleteRetentionInDays");
    const purgeProtection = props.at("properties.enablePurgeProtection");
    if (enabled.isOff) yield enabled.violation("Soft delete is disabled.", true);
    if (days.number() < 7 || days.number() > 90)
      yield days.violation("The retention period is not between 7 and 90 days.");
    if (purgeProtection.isOff) yield purgeProtection.violation("Azure rejects false for enablePurgeProtection.");
  },
};
