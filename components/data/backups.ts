import { BACKUP_TIMEOUT_MINUTES } from "../catalog/backups";
import type { BackupContainer } from "../common/backup-container";
import { prefixPaths } from "../util/paths";
import { errorIf, rangeErrors, type ValidationError } from "../validation/errors";
import { scheduleErrors } from "../validation/schedules";

/** Scheduled backups of a database to a private Blob container. */
export interface BackupSettings {
  /**
   * Whether to take backups. Turning this off deletes the existing backups. Default: true in production, or if `backup`
   * is set at all.
   */
  enabled?: boolean;
  /** When to take backups, as a cron schedule in UTC. Default: "30 2 * * *". */
  schedule?: string;
  /** The number of days for which each backup is kept. The newest backup is always kept. Default: 30. */
  retentionDays?: number;
  /** The number of minutes after which an unfinished backup is aborted. Default: 60. */
  timeoutMinutes?: number;
}

interface BackedUp {
  readonly backup?: BackupSettings;
  readonly backupContainer?: BackupContainer;
  readonly restore?: unknown;
  readonly extraBackup?: string;
}

export function backupSchedule({ schedule = "30 2 * * *" }: BackupSettings = {}): string {
  return schedule;
}

export function retentionDays({ retentionDays: days = 30 }: BackupSettings = {}): number {
  return days;
}

export function backupTimeoutMinutes({ timeoutMinutes = BACKUP_TIMEOUT_MINUTES.default }: BackupSettings = {}): number {
  return timeoutMinutes;
}

/** The container for scheduled backups, or undefined if the database takes none. */
export function scheduledContainer({ backup, backupContainer }: BackedUp): BackupContainer | undefined {
  return backup?.enabled === false ? undefined : backupContainer;
}

export function backupErrors({ backup = {} }: BackedUp): ValidationError[] {
  return prefixPaths(
    ["backup"],
    [
      ...scheduleErrors(["schedule"], backup.schedule),
      ...rangeErrors(["retentionDays"], backup.retentionDays, { min: 1, max: 3650 }, "days"),
      ...rangeErrors(
        ["timeoutMinutes"],
        backup.timeoutMinutes,
        { min: 10, max: BACKUP_TIMEOUT_MINUTES.max },
        "minutes",
      ),
    ],
  );
}

export function backupContainerErrors({ backup, backupContainer, restore, extraBackup }: BackedUp): ValidationError[] {
  const isNeeded = (restore ?? extraBackup) !== undefined || (backup !== undefined && backup.enabled !== false);
  const message = "Backups and restores need a Blob container. Pass one of the containers of a BackupStorage.";
  return errorIf(isNeeded && !backupContainer, ["backupContainer"], undefined, message);
}
