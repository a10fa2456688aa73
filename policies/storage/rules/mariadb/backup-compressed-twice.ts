import { MARIADB } from "../../../../components/catalog/databases";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { operatorMayPredate } from "../../../reading/databases";

const FIXED_IN = MARIADB.operatorFixes.doubleCompression;

export const backupCompressedTwice: StackRule = {
  id: "backup-compressed-twice",
  level: "advisory",
  severity: "high",
  reason: `Before mariadb-operator ${FIXED_IN}, a restarted upload compresses its file again. The Job succeeds, and the backup cannot be restored.`,
  fix: "Set restartPolicy to Never, so that each retry takes a new backup. The resource must be replaced for that.",
  kinds: [Kind.Backup, Kind.PhysicalBackup],
  *checkAmong({ props }, inventory) {
    const restartPolicy = props.at("spec.restartPolicy");
    const isCompressed = props.at("spec.compression").is("gzip", "bzip2");
    if (isCompressed && restartPolicy.isNot("Never") && operatorMayPredate(FIXED_IN, inventory))
      yield restartPolicy.violation("A failed upload is retried on the same file.");
  },
};
