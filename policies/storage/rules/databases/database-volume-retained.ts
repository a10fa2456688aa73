import type { StackRule } from "../../../engine/rule";
import { DATABASE_KINDS, storageClassFields } from "../../../reading/databases";
import { classNamed } from "../../../reading/storage";

const BUILT_IN_CLASS = /^(default|managed(-csi)?(-premium)?(-v2)?|azure(file|blob).*)$/;

export const databaseVolumeRetained: StackRule = {
  id: "database-volume-retained",
  level: "mandatory",
  severity: "critical",
  reason: "A storage class deletes the disk with its claim by default, and all of AKS's own do.",
  fix: "Use a storage class whose reclaimPolicy is Retain.",
  kinds: DATABASE_KINDS,
  *checkAmong(database, inventory) {
    for (const name of storageClassFields(database)) {
      const policy = classNamed(name, inventory)?.props.at("reclaimPolicy");
      if (policy ? policy.isNot("Retain") : name.matches(BUILT_IN_CLASS)) {
        yield name.violation("This class deletes the database's files with the claim.");
      }
    }
  },
};
