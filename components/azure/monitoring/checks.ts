import { NAME_LIMITS } from "../../catalog/names";
import { scopeErrors } from "../../common/azure-scope";
import { sortedEntries } from "../../util/collections";
import { prefixPaths } from "../../util/paths";
import { idErrors } from "../../validation/azure-ids";
import { errorIf, rangeErrors, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import { scheduleErrors } from "../../validation/schedules";
import type { AlertsArgs, AlertSettings, WatchedBackup, WatchedCluster } from "./alert-args";

export function alertErrors(args: AlertsArgs): ValidationError[] {
  return [
    ...scopeErrors(args),
    ...actionGroupErrors(args),
    ...prefixPaths(["cluster"], args.cluster ? clusterErrors(args.cluster) : []),
    ...sortedEntries(args.backups?.databases).flatMap(([key, backup]) =>
      prefixPaths(["backups", "databases", key], backupErrors(key, backup)),
    ),
  ];
}

export function actionGroupErrors({ actionGroupId }: AlertSettings): ValidationError[] {
  return idErrors(["actionGroupId"], actionGroupId, "an action group");
}

function clusterErrors({ namespace, backupJobs = [], databasePods = [] }: WatchedCluster): ValidationError[] {
  return [
    ...nameErrors(["namespace"], namespace, NAME_LIMITS.label),
    ...backupJobs.flatMap((job, index) => nameErrors(["backupJobs", index], job, NAME_LIMITS.label)),
    ...databasePods.flatMap((pod, index) => nameErrors(["databasePods", index], pod, NAME_LIMITS.label)),
  ];
}

function backupErrors(key: string, { blobPrefix, schedule, timeoutMinutes }: WatchedBackup): ValidationError[] {
  const prefixRule = 'Give a container and how the names of its blobs begin, such as "accounting/full-".';
  return [
    ...nameErrors([], key, NAME_LIMITS.backupContainer),
    ...errorIf(!/^[^/\p{Cc}]+\/\P{Cc}*$/u.test(blobPrefix), ["blobPrefix"], blobPrefix, prefixRule),
    ...scheduleErrors(["schedule"], schedule),
    ...rangeErrors(["timeoutMinutes"], timeoutMinutes, { min: 1, max: 1440 }, "minutes"),
  ];
}
