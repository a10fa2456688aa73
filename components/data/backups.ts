import type { BackupContainer } from "../common/backup-container";
import { prefixPaths } from "../util/paths";
import { errorIf, rangeErrors, type ValidationError } from "../validation/errors";
import { scheduleErrors } from "../validation/schedules";

/** Scheduled backups to a private Blob container. */
export interface BackupSettings {
  /** Turning this off deletes the backups. Default: true in production, and wherever `backup` is given. */
  enabled?: boolean;
  /** When they are taken, as a cron schedule in UTC. Default: "30 2 * * *". */
  schedule?: string;
  /** For how many days each is kept. The newest is always kept. Default: 30. */
  retentionDays?: number;
  /** A backup that has not ended after this many minutes is given up. Default: 60. */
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

export function backupTimeoutMinutes({ timeoutMinutes = 60 }: BackupSettings = {}): number {
  return timeoutMinutes;
}

/** The container of a database that takes backups. */
export function scheduledContainer({ backup, backupContainer }: BackedUp): BackupContainer | undefined {
  return backup?.enabled === false ? undefined : backupContainer;
}

export function backupErrors({ backup = {} }: BackedUp): ValidationError[] {
  return prefixPaths(
    ["backup"],
    [
      ...scheduleErrors(["schedule"], backup.schedule),
      ...rangeErrors(["retentionDays"], backup.retentionDays, { min: 1, max: 3650 }, "days"),
      ...rangeErrors(["timeoutMinutes"], backup.timeoutMinutes, { min: 10, max: 1440 }, "minutes"),
    ],
  );
}

export function backupContainerErrors({ backup, backupContainer, restore, extraBackup }: BackedUp): ValidationError[] {
  const isNeeded = (restore ?? extraBackup) !== undefined || (backup !== undefined && backup.enabled !== false);
  const message = "Backups and restores need a Blob container. Pass one of the containers of a BackupStorage.";
  return errorIf(isNeeded && !backupContainer, ["backupContainer"], undefined, message);
}
