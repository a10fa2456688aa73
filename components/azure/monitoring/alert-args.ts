import type * as pulumi from "@pulumi/pulumi";
import type { AzureScope } from "../../common/azure-scope";

/** The recipient of Azure Monitor alerts. */
export interface AlertSettings {
  /**
   * The resource id of the Azure Monitor action group that is notified of each alert.
   * Default: none, so that alerts show only in the portal.
   */
  actionGroupId?: pulumi.Input<string>;
}

/** The Azure Files shares of one storage account. */
export interface WatchedFileShares {
  /** The storage account's resource id. */
  accountId: pulumi.Input<string>;
  /** The size of each share in GiB, by share name, such as `{ home: 1024 }`. */
  sizesGiB: Record<string, number>;
}

/** A Slurm cluster on an `AksCluster` that has a `logWorkspaceId`. */
export interface WatchedCluster {
  /** The AKS cluster's resource id. */
  clusterId: pulumi.Input<string>;
  /** The Slurm cluster's Kubernetes namespace. */
  namespace: string;
  /**
   * The name prefixes of the Jobs that take backups and snapshots in the cluster's namespace, such as `accounting-db`.
   * Default: none.
   */
  backupJobs?: string[];
  /**
   * The name prefixes of the pods in the cluster's namespace whose persistent volumes hold a database, such as
   * `chi-analytics`.
   * Default: none.
   */
  databasePods?: string[];
}

/** The scheduled backups of one database. */
export interface WatchedBackup {
  /** The container and the name prefix of the blob that each backup writes last, such as `accounting/full-`. */
  blobPrefix: string;
  /** When a backup starts, as a cron schedule in UTC, such as "30 2 * * *". */
  schedule: string;
  /** How many minutes a backup may take, up to 1440. It counts as overdue two hours after that. Default: 60. */
  timeoutMinutes?: number;
}

/** Backups in a storage account whose blob logs `Diagnostics` collects. */
export interface WatchedBackups {
  /** The resource id of the Log Analytics workspace that receives the storage account's logs. */
  workspaceId: pulumi.Input<string>;
  /** The storage account's name. */
  accountName: pulumi.Input<string>;
  /** The backups of each database. The key becomes part of the alert's name. */
  databases: Record<string, WatchedBackup>;
}

/** The arguments of `Alerts`. */
export interface AlertsArgs extends AlertSettings, AzureScope {
  /** The Azure Files shares to monitor for capacity and throttling. Default: none. */
  fileShares?: WatchedFileShares;
  /** The resource ids of the NetApp volumes to monitor for capacity and throttling, by name. Default: none. */
  netAppVolumeIds?: Record<string, pulumi.Input<string>>;
  /** The Slurm cluster whose controller, backup Jobs and database disks are monitored. Default: none. */
  cluster?: WatchedCluster;
  /** The backups that must be written on schedule. Default: none. */
  backups?: WatchedBackups;
}
