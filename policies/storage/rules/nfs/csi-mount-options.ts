import { CSI_ADDED_OPTIONS, SMB_OPTIONS } from "../../../../components/catalog/azure-files";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isAzureFilesNfs, mountOptionsOf } from "../../../reading/storage";

export const csiMountOptions: ResourceRule = {
  id: "csi-mount-options",
  level: "mandatory",
  severity: "high",
  reason:
    "The Azure Files CSI driver sets the NFS version and security flavor itself, " +
    "and an NFS mount fails when it is given an SMB option.",
  fix: "Remove the option from mountOptions.",
  kinds: [Kind.Volume, Kind.StorageClass],
  *check(volume) {
    if (!isAzureFilesNfs(volume)) return;
    for (const { name, field } of mountOptionsOf(volume)) {
      if (CSI_ADDED_OPTIONS.includes(name))
        yield field.violation(`The CSI driver sets the mount option ${name} itself.`);
      if (SMB_OPTIONS.includes(name))
        yield field.violation(`The mount option ${name} is for SMB, and this volume uses NFS.`);
    }
  },
};
