import { CSI_ADDED_OPTIONS, SMB_OPTIONS } from "../../../../components/catalog/azure-files";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isAzureFilesNfs, mountOptionsOf } from "../../../reading/storage";

export const csiMountOptions: ResourceRule = {
  id: "csi-mount-options",
  level: "mandatory",
  severity: "high",
  reason: "The Azure Files driver sets the NFS version and security itself, and an NFS mount fails with an SMB option.",
  fix: "Remove the option.",
  kinds: [Kind.Volume, Kind.StorageClass],
  *check(volume) {
    if (!isAzureFilesNfs(volume)) return;
    for (const { name, field } of mountOptionsOf(volume)) {
      if (CSI_ADDED_OPTIONS.includes(name)) yield field.violation(`The driver adds ${name} itself.`);
      if (SMB_OPTIONS.includes(name)) yield field.violation(`${name} is for SMB.`);
    }
  },
};
