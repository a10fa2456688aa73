import { BACKUP_SUCCEEDED } from "../../../../components/catalog/databases";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { waitField } from "../../../reading/slurm";

export const backupWaitIgnoresFailure: ResourceRule = {
  id: "backup-wait-ignores-failure",
  level: "advisory",
  severity: "high",
  reason:
    "mariadb-operator sets the Complete condition on a failed backup too, so a deployment that waits for that " +
    "condition continues without a backup.",
  fix: `Set the pulumi.com/waitFor annotation to \`${BACKUP_SUCCEEDED}\`.`,
  kinds: [Kind.Backup, Kind.PhysicalBackup],
  *check(resource) {
    const wait = waitField(resource);
    const awaitsCondition = wait.matches(/condition=Complete\b|Complete\W+\.status\}/i);
    if (awaitsCondition && !wait.matches(/JobComplete|Success/))
      yield wait.violation("A failed backup also satisfies this wait condition.");
  },
};
