import type { StackRule } from "../../../engine/rule";
import { DATABASE_KINDS, storageClassFields } from "../../../reading/databases";
import { classNamed } from "../../../reading/storage";

const FILE_PROVISIONER = /(file|blob|azurelustre)\.csi\.azure\.com|azure-file|nfs|smb|efs\.csi|cephfs/i;
const BUILT_IN_FILE_CLASS = /^azure(file|blob)/;

export const databaseOnFileShare: StackRule = {
  id: "database-on-file-share",
  level: "mandatory",
  severity: "critical",
  reason:
    "A database on a network file share is slow, " +
    "and can be corrupted if the share does not honor file locks and fsync.",
  fix: "Use a StorageClass whose provisioner is disk.csi.azure.com.",
  kinds: DATABASE_KINDS,
  *checkAmong(database, inventory) {
    for (const name of storageClassFields(database)) {
      const provisioner = classNamed(name, inventory)?.props.at("provisioner");
      if (provisioner ? provisioner.matches(FILE_PROVISIONER) : name.matches(BUILT_IN_FILE_CLASS)) {
        yield name.violation("This StorageClass puts the database's files on NFS or another file share.");
      }
    }
  },
};
