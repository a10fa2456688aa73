import type { StackRule } from "../../../engine/rule";
import { DATABASE_KINDS, storageClassFields } from "../../../reading/databases";
import { classNamed } from "../../../reading/storage";

const BUILT_IN_CLASS = /^(default|managed(-csi)?(-premium)?(-v2)?|azure(file|blob).*)$/;

export const databaseVolumeRetained: StackRule = {
  id: "database-volume-retained",
  level: "mandatory",
  severity: "critical",
  reason:
    "By default, a StorageClass deletes a volume's disk with its PersistentVolumeClaim. " +
    "All of AKS's built-in classes do.",
  fix: "Use a StorageClass whose reclaimPolicy is Retain.",
  kinds: DATABASE_KINDS,
  *checkAmong(database, inventory) {
    for (const name of storageClassFields(database)) {
      const policy = classNamed(name, inventory)?.props.at("reclaimPolicy");
      if (policy ? policy.isNot("Retain") : name.matches(BUILT_IN_CLASS)) {
        yield name.violation("This StorageClass deletes the database's disk with its PersistentVolumeClaim.");
      }
    }
  },
};
