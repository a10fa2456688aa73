// Detects overdue backups from the storage account's own log, because an operator may skip a backup without an event.
import * as pulumi from "@pulumi/pulumi";
import { BACKUP_TIMEOUT_MINUTES } from "../../catalog/backups";
import { LOG_ALERT } from "../../catalog/log-alerts";
import { mapKeys, mapValues } from "../../util/collections";
import { readSchedule, runsEveryDay, type Schedule } from "../../util/cron";
import type { WatchedBackup, WatchedBackups } from "./alert-args";
import type { LogCondition } from "./conditions";
import { isScheduled, literal } from "./kql";

/** Allows for a late start and for log ingestion latency. */
const MARGIN_HOURS = 2;
/** An hour less than the limit, so that the query sees everything that was written after a run began. */
const LOOKBACK_HOURS = LOG_ALERT.maxLookbackHours - 1;

export function backupConditions(backups: WatchedBackups): Record<string, LogCondition> {
  const conditions = mapValues(backups.databases, (backup, database) => overdue(database, backup, backups));
  return mapKeys(conditions, (database) => `${database}-backup-overdue`);
}

function overdue(database: string, backup: WatchedBackup, { workspaceId, accountName }: WatchedBackups): LogCondition {
  const schedule = readSchedule(backup.schedule);
  const graceHours = Math.ceil((backup.timeoutMinutes ?? BACKUP_TIMEOUT_MINUTES.default) / 60) + MARGIN_HOURS;
  const query = pulumi
    .output(accountName)
    .apply((account) => overdueQuery(account, backup.blobPrefix, schedule, graceHours));
  // If a missed run leaves the lookback window before the next is due, a stateful alert would wrongly resolve.
  const isStateful = runsEveryDay(schedule) && 24 + graceHours <= LOOKBACK_HOURS;
  return {
    description:
      `No backup of ${database} was written within ${graceHours} hours of its schedule, ` +
      `"${backup.schedule}" in UTC.`,
    severity: 1,
    scope: workspaceId,
    windowSize: "P2D",
    // A stateless alert fires at each evaluation.
    evaluationFrequency: isStateful ? "PT1H" : "PT6H",
    autoMitigate: isStateful,
    criterion: { query, operator: "GreaterThan", threshold: 0 },
  };
}

/**
 * Returns a row if nothing was written since the last run that should have ended. A query cannot look back a week for a
 * weekly backup, so it works out from the schedule when one was due. A blob counts once it is committed: an upload
 * that is interrupted has only sent blocks.
 */
function overdueQuery(accountName: string, blobPrefix: string, schedule: Schedule, graceHours: number): string {
  return [
    "let due = toscalar(",
    `  range Time from bin(ago(${LOOKBACK_HOURS}h), 1m) to ago(${graceHours}h) step 1m`,
    `  | where ${isScheduled("Time", schedule)}`,
    "  | summarize max(Time));",
    "StorageBlobLogs",
    `| where AccountName == ${literal(accountName)}`,
    '| where OperationName in ("PutBlob", "PutBlockList") and StatusCode == "201"',
    // Some clients escape the slashes in a blob's name.
    `| where url_decode(Uri) contains_cs ${literal(`/${blobPrefix}`)}`,
    "| summarize Written = countif(TimeGenerated >= due)",
    "| where isnotnull(due) and Written == 0",
  ].join("\n");
}
