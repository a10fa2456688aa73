import { MARIADB } from "../../../../components/catalog/databases";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { operatorMayPredate } from "../../../reading/databases";

const FIXED_IN = MARIADB.operatorFixes.doubleCompression;

export const backupCompressedTwice: StackRule = {
  id: "backup-compressed-twice",
  level: "advisory",
  severity: "high",
  reason:
    `Before mariadb-operator ${FIXED_IN}, a restarted upload container compresses the backup file a second time. The ` +
    "Job succeeds, but the backup cannot be restored.",
  fix:
    "Set spec.restartPolicy to Never, so that each retry takes a new backup. The field is immutable, " +
    "so the resource must be replaced.",
  kinds: [Kind.Backup, Kind.PhysicalBackup],
  *checkAmong({ props }, inventory) {
    const restartPolicy = props.at("spec.restartPolicy");
    const isCompressed = props.at("spec.compression").is("gzip", "bzip2");
    if (isCompressed && restartPolicy.isNot("Never") && operatorMayPredate(FIXED_IN, inventory))
      yield restartPolicy.violation("A failed upload is retried on the file that is already compressed.");
  },
};
