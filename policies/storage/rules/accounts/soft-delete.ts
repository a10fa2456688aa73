import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const softDelete: ResourceRule = {
  id: "soft-delete",
  level: "mandatory",
  severity: "high",
  reason:
    "Without soft delete, a deleted file share, container or blob cannot be recovered. " +
    "Azure Backup does not support NFS shares.",
  fix: "In the retention policy, set enabled to true and days to 7 or more.",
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
      if (policy.at("enabled").isNotOn) yield policy.violation("Soft delete is disabled.", { enabled: true, days: 14 });
    }
  },
};
