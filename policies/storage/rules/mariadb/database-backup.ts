import { Kind } from "../../../engine/kinds";
import { objectName, type Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { attachedTo, serverNameOf } from "../../../reading/databases";

export const databaseBackup: StackRule = {
  id: "database-backup",
  level: "advisory",
  severity: "high",
  reason: "A retained disk does not help against a dropped table or a failed upgrade.",
  fix: "Add a PhysicalBackup or a Backup with a schedule.",
  kinds: [Kind.MariaDb],
  *checkAmong(server, inventory) {
    const kinds = [Kind.Backup, Kind.PhysicalBackup];
    const backups = kinds.flatMap((kind) => attachedTo(server, kind, inventory));
    const names = [objectName(server), ...inventory.all(...kinds).map(serverNameOf)];
    if (names.includes(undefined)) return;
    const isIdle = ({ props }: Resource): boolean =>
      props.at("spec.schedule.cron").isEmpty || props.at("spec.schedule.suspend").isOn;
    // Among manifests, the backup may be in a file that we were not given.
    if (inventory.isWholeStack && backups.every(isIdle))
      yield server.props.at("spec.storage").violation("Nothing backs this database up on a schedule.");
  },
};
