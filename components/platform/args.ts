import type { KubernetesSettings, PoolSettings } from "../azure/aks/args";
import type { BackupStorageSettings } from "../azure/backup-storage";
import type { CycleCloudSettings } from "../azure/cyclecloud/args";
import type { AlertSettings } from "../azure/monitoring/alert-args";
import type { LogSettings } from "../azure/monitoring/log-workspace";
import type { NetworkSettings } from "../azure/network/args";
import type { Principal } from "../common/principals";
import type { AccountingSettings, ExternalDatabaseArgs } from "../data/accounting/args";
import type { AnalyticsPasswordVersions, ClickHouseSettings } from "../data/analytics/args";
import type { CacheSettings } from "../data/cache/args";
import type { IsolationSettings, LoginSettings, PartitionArgs, SlurmSettings, WorkerSettings } from "../slurm/args";
import type { UsersAndAccountsArgs } from "../slurm/users/args";
import type { ShareArgs, StorageSettings } from "../storage/args";
import type { LustreDriverArgs } from "../storage/lustre-driver";
import type { AdoptionSettings, ExistingResources, MirrorSettings } from "./existing-args";
import type { OperatorSettings } from "./operator-args";

/** A set of defaults. */
export enum Profile {
  Development = "development",
  Production = "production",
}

/** Identical workers. */
export interface NodeSetArgs extends PoolSettings, WorkerSettings {
  /** What one node costs for an hour, in a currency of your choice, for the view of costs by account. Default: none. */
  pricePerHour?: number;
}

/** What keeps users from harming each other. */
export interface PlatformIsolationSettings extends IsolationSettings {
  /** Set the sticky bit on each Azure Files share that is writable by all. Turning this off does not clear the bit. Default: true. */
  stickyShares?: boolean;
}

/** The database for Slurm's accounting: our MariaDB, or one of yours. */
export interface PlatformAccountingSettings extends AccountingSettings {
  /** Use a server that somebody else runs, in place of ours. Default: none. */
  external?: ExternalDatabaseArgs;
  /** After how many months slurmdbd deletes a job from it. Analytics keep the job. Default: 12. */
  purgeAfterMonths?: number;
}

/** Raise a number to give that user a new password. */
export interface PlatformAnalyticsPasswordVersions extends AnalyticsPasswordVersions {
  /** The operator's own user. Default: 1. */
  operator?: number;
}

/** ClickHouse, with the history of Slurm's jobs. */
export interface AnalyticsSettings extends ClickHouseSettings {
  /** Turning this off removes the servers, their operator and their backups. Default: true. */
  enabled?: boolean;
  /** The versions of the generated passwords. */
  passwordVersions?: PlatformAnalyticsPasswordVersions;
}

/** A read-only cache of a share or a bucket, which every user can read. */
export interface DatasetArgs extends CacheSettings {
  /** The share to cache. Give this or `s3`. */
  share?: string;
  /** Where it appears in the jail. Default: `/datasets/<name>`. */
  mountPath?: string;
  /** The node set whose minimum of nodes holds it. Default: the service pool holds it. */
  nodeSet?: string;
}

/** Dataset caches, by Fluid and Alluxio. */
export interface PlatformCacheSettings {
  /** The folder on each node under which caches are mounted. Changing it makes every cache anew. Default: `/runtime-mnt`. */
  mountRoot?: string;
  /** The caches, by name. Adding or removing one restarts every worker. Default: none. */
  datasets?: Record<string, DatasetArgs>;
}

/** A CycleCloud server on the same network and shares. */
export interface PlatformCycleCloudSettings extends CycleCloudSettings {
  /** Turning this off deletes the server, its locker and every node that it started. Default: false. */
  enabled?: boolean;
}

/** Logs and alerts in Azure Monitor, and metrics for Prometheus. */
export interface MonitoringSettings extends LogSettings, AlertSettings {
  /** Keep logs in a workspace, and raise alerts. Default: true in production, or with one of the two settings for them. */
  enabled?: boolean;
  /** Run Soperator's Prometheus exporter, with a `PodMonitor`. It does not need `enabled`. Default: false. */
  exporter?: boolean;
  /** The cluster has the Prometheus operator's definitions already, so the exporter brings none. Default: false. */
  prometheusInstalled?: boolean;
}

/** The arguments of `SlurmPlatform`, which are also the keys of a stack file. */
export interface SlurmPlatformArgs extends UsersAndAccountsArgs {
  /** The name of the Slurm cluster and its namespace, and the stem of the Azure names. Fixed at creation. */
  name: string;
  /** `production` protects data and spreads over zones; `development` is small and can be destroyed. Default: `production`. */
  profile?: Profile;
  /** The Azure region. Fixed at creation. Default: the config value `azure-native:location`. */
  location?: string;
  /** The availability zones for all but the workers. Fixed at creation. Default: none, or the region's in production. */
  zones?: number[];
  /** The resource group. Fixed at creation. Default: `rg-<name>`. */
  resourceGroupName?: string;
  /** Tags for the Azure resources; private DNS zones take only the first 15 whose names are plain words. Default: none. */
  tags?: Record<string, string>;
  /** Who administers the cluster and reads the vault. Whoever runs Pulumi must be one of them, or in one of the groups. */
  admins: Principal[];
  /** Make Pulumi refuse to delete or replace whatever holds data. Default: true in production. */
  protectData?: boolean;
  /** Leave the resource group, the Files and Blob shares and the backups in Azure when Pulumi would delete them. Default: false. */
  retainData?: boolean;
  /** What an earlier stack left behind in that way. */
  adopt?: AdoptionSettings;
  /** What you bring, in place of what the platform would create. Fixed at creation. */
  existing?: ExistingResources;
  /** Where charts and images come from. */
  mirror?: MirrorSettings;
  /** The virtual network. */
  network?: NetworkSettings;
  /** The AKS cluster. */
  kubernetes?: KubernetesSettings;
  /** The workers, by name. Each set is an AKS pool, and each worker has a VM to itself. */
  nodeSets: Record<string, NodeSetArgs>;
  /** The partitions, by name. Default: one for each node set, and the default partition `all`, which spans them. */
  partitions?: Record<string, PartitionArgs>;
  /** Slurm itself. */
  slurm?: SlurmSettings;
  /** The login nodes. */
  login?: LoginSettings;
  /** What keeps users from harming each other. */
  isolation?: PlatformIsolationSettings;
  /**
   * The shares, by name. `jail` (512 GiB), `sched` (100), `shared` (256) and `home` (256) always exist,
   * and an entry of that name adjusts them. Adding, moving or removing a share restarts every worker.
   */
  shares?: Record<string, ShareArgs>;
  /** What the shares have in common. */
  storage?: StorageSettings;
  /** Mount Azure Files through TLS. VMs then need the `aznfs` mount helper. Default: false. */
  encryptNfs?: boolean;
  /** The CSI driver that is installed when there is a Lustre share. */
  lustreDriver?: LustreDriverArgs;
  /** Dataset caches. */
  cache?: PlatformCacheSettings;
  /** The database for Slurm's accounting. */
  accounting?: PlatformAccountingSettings;
  /** ClickHouse, with the history of Slurm's jobs. */
  analytics?: AnalyticsSettings;
  /** The storage account for both databases' backups, which exists while either takes any. */
  backupStorage?: BackupStorageSettings;
  /** A CycleCloud server, for Slurm on VMs. */
  cycleCloud?: PlatformCycleCloudSettings;
  /** Logs, alerts and metrics. */
  monitoring?: MonitoringSettings;
  /** Extra values for the operators' Helm charts, and mirrors for single ones. */
  operators?: OperatorSettings;
}
