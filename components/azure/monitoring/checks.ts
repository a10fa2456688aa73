import { BACKUP_TIMEOUT_MINUTES } from "../../catalog/backups";
import { NAME_LIMITS } from "../../catalog/names";
import { scopeErrors } from "../../common/azure-scope";
import { sortedEntries } from "../../util/collections";
import { prefixPaths } from "../../util/paths";
import { idErrors } from "../../validation/azure-ids";
import { errorIf, rangeErrors, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import { scheduleErrors } from "../../validation/schedules";
import { validation, type Validation } from "../../validation/validation";
import type { AlertsArgs, WatchedBackup, WatchedBackups, WatchedCluster } from "./alert-args";

interface Watched extends Pick<AlertsArgs, "name" | "actionGroupId"> {
  readonly cluster?: Omit<WatchedCluster, "clusterId">;
  readonly backups?: Pick<WatchedBackups, "databases">;
}

export function validateAlerts(args: Watched): Validation {
  return validation([
    ...scopeErrors(args),
    ...idErrors(["actionGroupId"], args.actionGroupId, "an action group"),
    ...prefixPaths(["cluster"], args.cluster ? watchedClusterErrors(args.cluster) : []),
    ...sortedEntries(args.backups?.databases).flatMap(([key, backup]) =>
      prefixPaths(["backups", "databases", key], watchedBackupErrors(key, backup)),
    ),
  ]);
}

function watchedClusterErrors(cluster: Omit<WatchedCluster, "clusterId">): ValidationError[] {
  const { namespace, backupJobs = [], databasePods = [] } = cluster;
  return [
    ...nameErrors(["namespace"], namespace, NAME_LIMITS.label),
    ...backupJobs.flatMap((job, index) => nameErrors(["backupJobs", index], job, NAME_LIMITS.label)),
    ...databasePods.flatMap((pod, index) => nameErrors(["databasePods", index], pod, NAME_LIMITS.label)),
  ];
}

function watchedBackupErrors(key: string, { blobPrefix, schedule, timeoutMinutes }: WatchedBackup): ValidationError[] {
  const prefixRule = 'Expected a container and a blob name prefix, such as "accounting/full-".';
  return [
    ...nameErrors([], key, NAME_LIMITS.backupContainer),
    ...errorIf(!/^[^/\p{Cc}]+\/\P{Cc}*$/u.test(blobPrefix), ["blobPrefix"], blobPrefix, prefixRule),
    ...scheduleErrors(["schedule"], schedule),
    ...rangeErrors(["timeoutMinutes"], timeoutMinutes, { min: 1, max: BACKUP_TIMEOUT_MINUTES.max }, "minutes"),
  ];
}
