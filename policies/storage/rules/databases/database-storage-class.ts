import type { ResourceRule } from "../../../engine/rule";
import { DATABASE_KINDS, storageClassFields } from "../../../reading/databases";

export const databaseStorageClass: ResourceRule = {
  id: "database-storage-class",
  level: "advisory",
  severity: "medium",
  reason:
    "A database that names no storage class gets the cluster's default, which on AKS deletes the disk with its claim.",
  fix: "Name a class of managed disks whose reclaimPolicy is Retain. It cannot be changed later.",
  kinds: DATABASE_KINDS,
  *check(database) {
    for (const name of storageClassFields(database))
      if (name.isAbsent) yield name.violation("No storage class is named.");
  },
};
