import type {
  AlertSettings,
  BackupStorageSettings,
  BudgetSettings,
  CycleCloudSettings,
  JobIdentitySettings,
  KubernetesSettings,
  LogSettings,
  NetworkSettings,
  PoolSettings,
} from "../azure";
import type { Principal } from "../common/principals";
import type {
  AccountingSettings,
  AnalyticsPasswordVersions,
  CacheSettings,
  ClickHouseSettings,
  ExternalDatabaseArgs,
} from "../data";
import type {
  IsolationSettings,
  LoginSettings,
  PartitionArgs,
  SlurmSettings,
  SoftwareArgs,
  UsersAndAccountsArgs,
  WorkerSettings,
} from "../slurm";
import type { LustreDriverArgs, ShareArgs, StorageSettings } from "../storage";
import type { AdoptionSettings, ExistingResources, MirrorSettings } from "./existing-args";
import type { OperatorSettings } from "./operators";

/** The set of defaults that a platform starts from. */
export enum Profile {
  Development = "development",
  Production = "production",
}

/** A node set: identical Slurm workers, with the AKS node pool that they run on. */
export interface NodeSetArgs extends PoolSettings, WorkerSettings {
  /**
   * The price of one node for one hour, in the stack's `currency`, such as `3.67`. The plan's estimate and the
   * analytics' cost views use it. Default: the VM size's price in `pricesFile`, or else its built-in list price.
   */
  pricePerHour?: number;
}

/** The settings that isolate users from each other. */
export interface PlatformIsolationSettings extends IsolationSettings {
  /**
   * Set the sticky bit on each world-writable Azure Files share, so that users cannot delete each other's files.
   * Turning this off does not clear the bit. Default: true.
   */
  stickyShares?: boolean;
}

/** Slurm's accounting database: a MariaDB that the platform runs, or an external server. */
export interface PlatformAccountingSettings extends AccountingSettings {
  /** An existing MySQL or MariaDB server to use instead of the platform's own MariaDB. Default: none. */
  external?: ExternalDatabaseArgs;
  /**
   * The number of months after which slurmdbd purges a job from the accounting database. The job history in ClickHouse
   * keeps it. Default: 12.
   */
  purgeAfterMonths?: number;
}

/** The version of each generated ClickHouse password. Raise a version to rotate that password. */
export interface PlatformAnalyticsPasswordVersions extends AnalyticsPasswordVersions {
  /** The version of the ClickHouse operator's own password. Raise it to rotate the password. Default: 1. */
  operator?: number;
}

/** The ClickHouse database that keeps Slurm's job history for analytics. */
export interface AnalyticsSettings extends ClickHouseSettings {
  /** Whether to run ClickHouse. Turning this off deletes its servers, its operator and its backups. Default: true. */
  enabled?: boolean;
  /** The version of each generated ClickHouse password. Raise a version to rotate that password. */
  passwordVersions?: PlatformAnalyticsPasswordVersions;
}

/** A read-only cache of a share or an S3 bucket. Every user can read it. */
export interface DatasetArgs extends CacheSettings {
  /** The name of the share to cache, which is a key of `shares`. Set either this or `s3`. */
  share?: string;
  /** The path at which login nodes and jobs see the dataset. Default: `/datasets/<name>`. */
  mountPath?: string;
  /**
   * The node set whose always-on nodes hold the cached data. Default: none, so the data is cached on the service pool.
   */
  nodeSet?: string;
}

/** Dataset caches, which Fluid and Alluxio provide. */
export interface PlatformCacheSettings {
  /**
   * The directory on each node under which Fluid mounts the caches. Changing it replaces every cache. Default:
   * `/runtime-mnt`.
   */
  mountRoot?: string;
  /**
   * The cached datasets, by name, such as `{ imagenet: { share: shared, sizeGiB: 150 } }`. Every user can read them.
   * Adding or removing one restarts every worker. Changing any setting of the cache except `prefetch` replaces the
   * cache, which restarts the login nodes and every worker. Default: none.
   */
  datasets?: Record<string, DatasetArgs>;
}

/** An Azure CycleCloud server that uses the platform's network and shares. */
export interface PlatformCycleCloudSettings extends CycleCloudSettings {
  /**
   * Whether to create the CycleCloud server. Turning this off deletes the server, its locker storage account and every
   * node that it started. Default: false.
   */
  enabled?: boolean;
}

/** Logs and alerts in Azure Monitor, and metrics for Prometheus. */
export interface MonitoringSettings extends LogSettings, AlertSettings {
  /**
   * Send logs to a Log Analytics workspace, and create alert rules. Default: true in production, or when
   * `actionGroupId` or `retentionDays` is set.
   */
  enabled?: boolean;
  /**
   * Create Azure's managed Prometheus and Managed Grafana, with dashboards and alerts for Slurm and its GPUs. Azure
   * charges for both. This works even when `monitoring.enabled` is false. To turn it off again, set it to false, which
   * also removes the metrics add-on from AKS. Default: false.
   */
  dashboards?: boolean;
  /**
   * The Azure region of managed Prometheus and Grafana, such as `westus3`, for a cluster whose own region lacks one of
   * them. Changing it replaces both. Default: the cluster's region.
   */
  dashboardsLocation?: string;
  /**
   * Run Soperator's Prometheus exporter with a `PodMonitor`, and give NVIDIA's DCGM exporter a `ServiceMonitor`. This
   * works even when `monitoring.enabled` is false. Default: true if `monitoring.dashboards` is true.
   */
  exporter?: boolean;
  /**
   * Whether the Kubernetes cluster already has the Prometheus operator's CRDs, so that the platform does not install
   * them for the exporter. Listing `prometheusCrds` in `existing.cluster.installed` has the same effect. Default:
   * false.
   */
  prometheusInstalled?: boolean;
}

/**
 * A monthly Azure budget for the platform's resource groups. Its alerts also go to `monitoring.actionGroupId`.
 * Exceeding a budget does not stop any resource.
 */
export interface PlatformBudgetSettings extends BudgetSettings {
  /**
   * The names of additional resource groups whose cost counts toward the budget. With an existing AKS cluster, name its
   * node resource group here. Default: none.
   */
  otherResourceGroups?: string[];
}

/** The arguments of `SlurmPlatform`, which are also the keys of a stack file. */
export interface SlurmPlatformArgs extends UsersAndAccountsArgs {
  /**
   * The name of the Slurm cluster and of its Kubernetes namespace, such as `physics`. Azure resource names are derived
   * from it. Fixed at creation.
   */
  name: string;
  /**
   * The profile, which sets the defaults of other keys. `production` protects data and spreads over availability zones;
   * `development` is small and can be destroyed. Default: `production`.
   */
  profile?: Profile;
  /** The Azure region, such as `westus3`. Fixed at creation. Default: the config value `azure-native:location`. */
  location?: string;
  /**
   * The availability zones for everything except the workers, such as `[1, 2, 3]`. Fixed at creation. Default: all of
   * the region's zones in production, and none in development.
   */
  zones?: number[];
  /** The name of the resource group. Fixed at creation. Default: `rg-<name>`. */
  resourceGroupName?: string;
  /**
   * Tags for the Azure resources, such as `{ team: physics }`. Private DNS zones get only the first 15 tags whose names
   * start with a letter and contain only letters, digits, `_`, `.` and `-`. Default: none.
   */
  tags?: Record<string, string>;
  /**
   * The Entra ID users, groups and service principals who administer the AKS cluster and can read the key vault, such
   * as `[{ id: <object id>, type: Group }]`. Whoever runs Pulumi must be one of them, or a member of one of the groups.
   */
  admins: Principal[];
  /**
   * Set Pulumi's `protect` option on every resource that holds data, so that it cannot be deleted or replaced. Default:
   * true in production.
   */
  protectData?: boolean;
  /**
   * Set Pulumi's `retainOnDelete` option on the resource group, the Azure Files and Blob shares and the backups, so
   * that they stay in Azure when they leave the stack. NetApp and Lustre shares cannot outlive their subnet, so they
   * get `protect` instead. Default: false.
   */
  retainData?: boolean;
  /**
   * The storage accounts that an earlier stack kept with `retainData`, for this stack to import. Remove this setting
   * once the update has succeeded.
   */
  adopt?: AdoptionSettings;
  /** Existing resources to use instead of creating new ones. The platform never deletes them. Fixed at creation. */
  existing?: ExistingResources;
  /** A mirror to pull Helm charts and container images from. */
  mirror?: MirrorSettings;
  /** The virtual network: its address space, peerings and Azure Bastion. */
  network?: NetworkSettings;
  /** The AKS cluster: its version, API server access, and system and service pools. */
  kubernetes?: KubernetesSettings;
  /**
   * The node sets, by name, such as `{ cpu: { vmSize: Standard_D16ds_v5, maxNodes: 8 } }`. Each is an AKS node pool
   * with one Slurm worker on each VM.
   */
  nodeSets: Record<string, NodeSetArgs>;
  /**
   * The Slurm partitions, by name, such as `{ short: { nodeSets: [cpu] } }`. Default: one for each node set, and a
   * default partition `all` that spans them.
   */
  partitions?: Record<string, PartitionArgs>;
  /** Slurm's version and configuration. */
  slurm?: SlurmSettings;
  /**
   * The packages and the setup script to install in the jail, the root file system of login nodes and jobs. They are
   * installed once for each change of these settings, and no pod restarts. Default: only what the jail's image has.
   */
  software?: SoftwareArgs;
  /** The login nodes: their size, and who can reach them over SSH. */
  login?: LoginSettings;
  /** The settings that isolate users from each other. */
  isolation?: PlatformIsolationSettings;
  /**
   * The shared file systems, by name, such as `{ projects: { sizeGiB: 1024 } }`. Four always exist, and an entry of the
   * same name adjusts them: `jail` (512 GiB, the root file system of login nodes and jobs), `sched` (100 GiB, the
   * controller's state), `shared` and `home` (256 GiB each). Adding, moving or removing a share restarts every worker.
   */
  shares?: Record<string, ShareArgs>;
  /** The settings that apply to all shares: storage account, redundancy, soft delete and snapshots. */
  storage?: StorageSettings;
  /** Encrypt Azure Files mounts in transit with TLS. VMs then need the `aznfs` mount helper. Default: false. */
  encryptNfs?: boolean;
  /** The Azure Managed Lustre CSI driver, which is installed when there is a Lustre share. */
  lustreDriver?: LustreDriverArgs;
  /**
   * An Azure identity with which login nodes and jobs read Blob storage and pull images, without keys. Every user of
   * the cluster shares it. Adding or removing it restarts the login nodes and every worker. Default: none.
   */
  jobIdentity?: JobIdentitySettings;
  /** Read-only caches that keep datasets close to the workers. */
  cache?: PlatformCacheSettings;
  /** Slurm's accounting database: a MariaDB that the platform runs, or an external server. */
  accounting?: PlatformAccountingSettings;
  /** The ClickHouse database that keeps Slurm's job history for analytics. */
  analytics?: AnalyticsSettings;
  /**
   * The storage account for the accounting and analytics backups. It exists while either database has backups enabled.
   */
  backupStorage?: BackupStorageSettings;
  /** An Azure CycleCloud server, for running Slurm on VMs beside this cluster. */
  cycleCloud?: PlatformCycleCloudSettings;
  /** Logs and alerts in Azure Monitor, and metrics for Prometheus. */
  monitoring?: MonitoringSettings;
  /**
   * A monthly Azure budget with alerts, such as `{ monthly: 20000, emails: [hpc@example.org] }`. Exceeding it does not
   * stop any resource. Default: none.
   */
  budget?: PlatformBudgetSettings;
  /**
   * The currency of `pricePerHour`, of the plan's estimate and of the analytics' cost views, such as `EUR`. The built-in
   * list prices are used only for `USD`. Default: the currency of `pricesFile`, or else `USD`.
   */
  currency?: string;
  /**
   * A file of the region's prices to use instead of the built-in list prices, such as `prices.westus3.json`.
   * `azure-slurm preflight --save-prices` writes it. The path is relative to the stack file. In your own Pulumi
   * program, it is relative to the program's directory. Default: none.
   */
  pricesFile?: string;
  /** Extra Helm values, and per-chart mirrors, for the operators. */
  operators?: OperatorSettings;
  /**
   * A CSV or YAML file of additional users, such as `users.csv`. The file and `users` may hold 10,000 users together,
   * and no name may be in both. The path is relative to the stack file. In your own Pulumi program, it is relative to
   * the program's directory. Default: none.
   */
  usersFile?: string;
}
