import { isOlder } from "../../../../components/util/versions";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { OPERATORS, versionOf } from "../../../reading/operators";

export const backupStorage: StackRule = {
  id: "backup-storage",
  level: "mandatory",
  severity: "high",
  reason:
    "mariadb-operator refuses a backup without exactly one kind of storage, and only a PhysicalBackup of 26.3 or later can use Azure Blob.",
  fix: "Give one kind of storage. For Azure Blob, use a PhysicalBackup and a current operator.",
  kinds: [Kind.Backup, Kind.PhysicalBackup],
  *checkAmong({ kind, props }, inventory) {
    const [storage, blob, staging] = [
      props.at("spec.storage"),
      props.at("spec.storage.azureBlob"),
      props.at("spec.stagingStorage"),
    ];
    if (!storage.isUnknown && storage.members().length !== 1)
      yield storage.violation("There must be exactly one kind of storage.");
    if (blob.isSet && kind === Kind.Backup) yield blob.violation("A logical backup cannot go to Azure Blob.");
    const version = versionOf(OPERATORS.mariadb, inventory);
    if (blob.isSet && isOlder(version, "26.3.0"))
      yield blob.violation("This operator version does not know Azure Blob.");
    if (blob.isSet && staging.isSet && isOlder(version, "26.6.1"))
      yield staging.violation("This operator version's webhook admits staging storage only for S3.");
    if (staging.isSet && storage.at("s3").isAbsent && blob.isAbsent)
      yield staging.violation("Only object storage is staged.");
  },
};
