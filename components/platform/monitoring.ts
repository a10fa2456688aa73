import {
  Alerts,
  Diagnostics,
  LogSourceKind,
  type CredentialVault,
  type CycleCloudServer,
  type LogSource,
  type WatchedBackup,
} from "../azure";
import { dependingOn, type Options } from "../common/options";
import { backupSchedule, backupTimeoutMinutes } from "../data";
import { monitoringFor, SNAPSHOT_JOB, type ShareMonitoring } from "../storage";
import { mapValues, required } from "../util/collections";
import { ACCOUNTING_NAME, ANALYTICS_NAME } from "./databases";
import type { Infrastructure } from "./infrastructure";
import type { Services } from "./services";
import { backedUpDatabases, ownDatabases, type PlatformSettings } from "./settings";

interface Parts extends Infrastructure, Pick<Services, "slurm" | "backups"> {
  readonly vault: CredentialVault;
  readonly cycleCloud?: CycleCloudServer;
}

/** The names by which the alerts recognize a database. */
interface DatabaseNames {
  /** The prefix, within the database's container, of the blob that only a complete backup writes. */
  readonly lastBlobPrefix: string;
  /** The prefixes that its operator gives the names of the pods that have a disk. */
  readonly podPrefixes: string[];
}

const DATABASES: Record<string, DatabaseNames> = {
  accounting: { lastBlobPrefix: `${ACCOUNTING_NAME}/physicalbackup-`, podPrefixes: [ACCOUNTING_NAME] },
  analytics: {
    lastBlobPrefix: "latest/node_sets.parquet",
    podPrefixes: [`chi-${ANALYTICS_NAME}`, `chk-${ANALYTICS_NAME}`],
  },
};

export function monitor(name: string, settings: PlatformSettings, parts: Parts, options: Options): void {
  const { scope, logs, storage, aks, slurm, backups } = parts;
  if (!logs) return;
  const shares = monitoringFor(settings.shares, storage);
  const sources = { ...logSources(parts, settings), ...shareLogSources(shares) };
  new Diagnostics(`${name}-diagnostics`, { workspaceId: logs.workspaceId, sources }, options);

  const backupJobs = [ACCOUNTING_NAME, `${ANALYTICS_NAME}-backup`, SNAPSHOT_JOB];
  const databasePods = Object.keys(ownDatabases(settings)).flatMap(
    (database) => required(DATABASES, database).podPrefixes,
  );
  new Alerts(
    `${name}-alerts`,
    {
      ...scope,
      actionGroupId: settings.monitoring.actionGroupId,
      ...shares.alerts,
      // These alerts read Container Insights, which the platform enables only on a cluster that it creates.
      cluster: settings.existing.cluster
        ? undefined
        : { clusterId: aks.clusterId, namespace: settings.name, backupJobs, databasePods },
      backups: backups && {
        workspaceId: logs.workspaceId,
        accountName: backups.accountName,
        databases: watchedBackups(settings),
      },
    },
    // Otherwise an alert would fire for a controller that has not started yet.
    dependingOn(options, slurm),
  );
}

/** Each database's backups are in a container of the same name. */
function watchedBackups(settings: PlatformSettings): Record<string, WatchedBackup> {
  return mapValues(backedUpDatabases(settings), (backup, database) => ({
    blobPrefix: `${database}/${required(DATABASES, database).lastBlobPrefix}`,
    schedule: backupSchedule(backup),
    timeoutMinutes: backupTimeoutMinutes(backup),
  }));
}

function shareLogSources({ logs }: ShareMonitoring): Record<string, LogSource> {
  return mapValues(logs, ({ kind, id }) => ({ kind: LogSourceKind[kind], id }));
}

function logSources(
  { aks, vault, network, backups, cycleCloud }: Parts,
  { existing }: PlatformSettings,
): Record<string, LogSource> {
  const candidates = [
    ["aks", LogSourceKind.Cluster, !existing.cluster && aks.clusterId],
    ["vault", LogSourceKind.Vault, !existing.vaultId && vault.vaultId],
    ["bastion", LogSourceKind.Bastion, network.bastion?.id],
    ["backups", LogSourceKind.Blobs, backups?.accountId],
    ["locker", LogSourceKind.Blobs, cycleCloud?.lockerAccountId],
  ] as const;
  return Object.fromEntries(candidates.flatMap(([key, kind, id]) => (id ? [[key, { kind, id }]] : [])));
}
