import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const softDelete: ResourceRule = {
  id: "soft-delete",
  level: "mandatory",
  severity: "high",
  reason:
    "Without soft delete, a deleted share, container or blob is gone at once. Azure Backup does not cover NFS shares.",
  fix: "Enable the retention policy, for 7 days or more.",
  covers: [
    "Azure.Storage.SoftDelete",
    "Azure.Storage.ContainerSoftDelete",
    "Azure.Storage.FileShareSoftDelete",
    "CKV2_AZURE_38",
  ],
  kinds: [Kind.FileService, Kind.BlobService],
  remediable: true,
  *check({ kind, props }) {
    const keys =
      kind === Kind.FileService
        ? ["shareDeleteRetentionPolicy"]
        : ["deleteRetentionPolicy", "containerDeleteRetentionPolicy"];
    for (const policy of keys.map((key) => props.at(key))) {
      if (policy.at("enabled").isNotOn) yield policy.violation("Soft delete is off.", { enabled: true, days: 14 });
    }
  },
};
