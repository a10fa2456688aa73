import { Kind } from "../../../engine/kinds";
import { objectName, type Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { attachedTo, serverNameOf } from "../../../reading/databases";

export const databaseBackup: StackRule = {
  id: "database-backup",
  level: "advisory",
  severity: "high",
  reason: "A retained volume does not protect against a dropped table or a failed upgrade.",
  fix: "Add a PhysicalBackup or a Backup for this MariaDB, with spec.schedule.cron set and the schedule not suspended.",
  kinds: [Kind.MariaDb],
  *checkAmong(server, inventory) {
    const kinds = [Kind.Backup, Kind.PhysicalBackup];
    const backups = kinds.flatMap((kind) => attachedTo(server, kind, inventory));
    const names = [objectName(server), ...inventory.all(...kinds).map(serverNameOf)];
    if (names.includes(undefined)) return;
    const isUnscheduled = ({ props }: Resource): boolean =>
      props.at("spec.schedule.cron").isEmpty || props.at("spec.schedule.suspend").isOn;
    // When only manifests are checked, the backup may be defined outside the input.
    if (inventory.isWholeStack && backups.every(isUnscheduled))
      yield server.props.at("spec.storage").violation("This MariaDB has no scheduled backup.");
  },
};
