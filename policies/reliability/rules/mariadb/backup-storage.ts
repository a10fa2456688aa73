import { isOlder } from "../../../../components/util/versions";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { OPERATORS, versionOf } from "../../../reading/operators";

export const backupStorage: StackRule = {
  id: "backup-storage",
  level: "mandatory",
  severity: "high",
  reason:
    "mariadb-operator rejects a backup that does not have exactly one storage type. Azure Blob Storage is supported " +
    "only by PhysicalBackup, from operator version 26.3.",
  fix: "Set exactly one type under spec.storage. For azureBlob, use a PhysicalBackup and a current mariadb-operator.",
  kinds: [Kind.Backup, Kind.PhysicalBackup],
  *checkAmong({ kind, props }, inventory) {
    const storage = props.at("spec.storage");
    const blob = props.at("spec.storage.azureBlob");
    const staging = props.at("spec.stagingStorage");
    if (!storage.isUnknown && storage.members().length !== 1)
      yield storage.violation("Exactly one storage type is required.");
    if (blob.isSet && kind === Kind.Backup) yield blob.violation("A logical Backup does not support azureBlob.");
    const version = versionOf(OPERATORS.mariadb, inventory);
    if (blob.isSet && isOlder(version, "26.3.0"))
      yield blob.violation("azureBlob requires mariadb-operator 26.3.0 or later.");
    if (blob.isSet && staging.isSet && isOlder(version, "26.6.1"))
      yield staging.violation("Before 26.6.1, mariadb-operator's webhook accepts stagingStorage only with s3.");
    if (staging.isSet && storage.at("s3").isAbsent && blob.isAbsent)
      yield staging.violation("stagingStorage applies only to s3 and azureBlob storage.");
  },
};
