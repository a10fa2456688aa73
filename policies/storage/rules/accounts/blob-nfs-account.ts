import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const blobNfsAccount: ResourceRule = {
  id: "blob-nfs-account",
  level: "mandatory",
  severity: "high",
  reason: "Blob NFS needs a hierarchical namespace from the start, and works with neither GZRS nor RA-GRS.",
  fix: "Set isHnsEnabled to true, and choose LRS, ZRS or GRS.",
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    if (!props.at("enableNfsV3").isOn) return;
    const [hierarchy, sku] = [props.at("isHnsEnabled"), props.at("sku.name")];
    if (hierarchy.isNotOn) yield hierarchy.violation("The hierarchical namespace is off.");
    if (sku.matches(/GZRS|RAGRS/i)) yield sku.violation("NFS does not work with this redundancy.");
  },
};
