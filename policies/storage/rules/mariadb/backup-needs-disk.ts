import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { serverNameOf } from "../../../reading/databases";

export const backupNeedsDisk: StackRule = {
  id: "backup-needs-disk",
  level: "mandatory",
  severity: "high",
  reason: "A physical backup mounts its server's claim, so it never starts beside ephemeral storage.",
  fix: "Give the server a disk, or take logical backups.",
  kinds: [Kind.PhysicalBackup],
  *checkAmong(backup, inventory) {
    const server = inventory.referredTo(backup, Kind.MariaDb, serverNameOf(backup));
    if (server?.props.at("spec.storage.ephemeral").isOn)
      yield backup.props.at("spec.mariaDbRef").violation("This server has no claim.");
  },
};
