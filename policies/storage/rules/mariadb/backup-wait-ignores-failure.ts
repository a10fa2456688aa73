import { BACKUP_SUCCEEDED } from "../../../../components/catalog/databases";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { waitField } from "../../../reading/slurm";

export const backupWaitIgnoresFailure: ResourceRule = {
  id: "backup-wait-ignores-failure",
  level: "advisory",
  severity: "high",
  reason:
    "mariadb-operator sets the condition Complete when a backup has failed too, so whatever waits for it goes on without a backup.",
  fix: `Wait for \`${BACKUP_SUCCEEDED}\`.`,
  kinds: [Kind.Backup, Kind.PhysicalBackup],
  *check(resource) {
    const wait = waitField(resource);
    const awaitsCondition = wait.matches(/condition=Complete\b|Complete\W+\.status\}/i);
    if (awaitsCondition && !wait.matches(/JobComplete|Success/))
      yield wait.violation("A failed backup ends this wait as well.");
  },
};
