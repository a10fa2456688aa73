import type { CycleCloudServer } from "../azure/cyclecloud/cyclecloud-server";
import type { WatchedBackup } from "../azure/monitoring/alert-args";
import { Alerts } from "../azure/monitoring/alerts";
import { Diagnostics, LogSourceKind, type LogSource } from "../azure/monitoring/diagnostics";
import type { CredentialVault } from "../azure/vault";
import { dependingOn, type Options } from "../common/options";
import { backupSchedule, backupTimeoutMinutes } from "../data/backups";
import { ShareKind } from "../storage/args";
import { shareSizeGiB, sharesOfKind } from "../storage/shares";
import { SNAPSHOT_JOB } from "../storage/snapshots/share-snapshots";
import { mapValues, required } from "../util/collections";
import { ACCOUNTING_NAME, ANALYTICS_NAME } from "./databases";
import type { Infrastructure } from "./infrastructure";
import type { Services } from "./services";
import { backedUpDatabases, ownDatabases, type PlatformSettings } from "./settings";

interface Parts extends Infrastructure, Pick<Services, "slurm" | "backups"> {
  readonly vault: CredentialVault;
  readonly cycleCloud?: CycleCloudServer;
}

interface Traces {
  /** Within its container, how the name begins of the blob that only a whole backup writes. */
  readonly lastBlob: string;
  /** How its operator begins the names of the pods that have a disk. */
  readonly pods: string[];
}

const DATABASES: Record<string, Traces> = {
  accounting: { lastBlob: `${ACCOUNTING_NAME}/physicalbackup-`, pods: [ACCOUNTING_NAME] },
  analytics: { lastBlob: "latest/node_sets.parquet", pods: [`chi-${ANALYTICS_NAME}`, `chk-${ANALYTICS_NAME}`] },
};

export function monitor(name: string, settings: PlatformSettings, parts: Parts, options: Options): void {
  const { scope, logs, storage, aks, slurm, backups } = parts;
  if (!logs) return;
  new Diagnostics(
    `${name}-diagnostics`,
    { workspaceId: logs.workspaceId, sources: logSources(parts, settings) },
    options,
  );

  const sizesGiB = mapValues(sharesOfKind(settings.shares, ShareKind.Files), shareSizeGiB);
  const backupJobs = [ACCOUNTING_NAME, `${ANALYTICS_NAME}-backup`, SNAPSHOT_JOB];
  const databasePods = Object.keys(ownDatabases(settings)).flatMap((database) => required(DATABASES, database).pods);
  new Alerts(
    `${name}-alerts`,
    {
      ...scope,
      actionGroupId: settings.monitoring.actionGroupId,
      fileShares: storage.accountId && { accountId: storage.accountId, sizesGiB },
      netAppVolumeIds: storage.netAppVolumeIds,
      // These read what the agent of our own cluster collects.
      cluster: settings.existing.cluster
        ? undefined
        : { clusterId: aks.clusterId, namespace: settings.name, backupJobs, databasePods },
      backups: backups && {
        workspaceId: logs.workspaceId,
        accountName: backups.accountName,
        databases: watchedBackups(settings),
      },
    },
    // A controller that has not started yet is not down.
    dependingOn(options, slurm),
  );
}

/** Each database's container has its name. */
function watchedBackups(settings: PlatformSettings): Record<string, WatchedBackup> {
  return mapValues(backedUpDatabases(settings), (backup, database) => ({
    blobPrefix: `${database}/${required(DATABASES, database).lastBlob}`,
    schedule: backupSchedule(backup),
    timeoutMinutes: backupTimeoutMinutes(backup),
  }));
}

function logSources(
  { aks, vault, network, storage, backups, cycleCloud }: Parts,
  { existing }: PlatformSettings,
): Record<string, LogSource> {
  const candidates = [
    ["aks", LogSourceKind.Cluster, !existing.cluster && aks.clusterId],
    ["vault", LogSourceKind.Vault, !existing.vaultId && vault.vaultId],
    ["bastion", LogSourceKind.Bastion, network.bastion?.id],
    ["files", LogSourceKind.FileShares, storage.accountId],
    ["blobs", LogSourceKind.BlobShares, storage.blobAccountId],
    ["backups", LogSourceKind.Blobs, backups?.accountId],
    ["locker", LogSourceKind.Blobs, cycleCloud?.lockerAccountId],
  ] as const;
  return Object.fromEntries(candidates.flatMap(([key, kind, id]) => (id ? [[key, { kind, id }]] : [])));
}
