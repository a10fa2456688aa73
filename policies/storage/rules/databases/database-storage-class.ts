import type { ResourceRule } from "../../../engine/rule";
import { DATABASE_KINDS, storageClassFields } from "../../../reading/databases";

export const databaseStorageClass: ResourceRule = {
  id: "database-storage-class",
  level: "advisory",
  severity: "medium",
  reason:
    "A database without a storageClassName gets the cluster's default StorageClass, which on AKS deletes the disk " +
    "with its PersistentVolumeClaim.",
  fix: "Set storageClassName to a managed disk StorageClass whose reclaimPolicy is Retain. It cannot be changed later.",
  kinds: DATABASE_KINDS,
  *check(database) {
    for (const name of storageClassFields(database))
      if (name.isAbsent) yield name.violation("The database's volume has no storageClassName.");
  },
};
