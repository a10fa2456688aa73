export { AksCluster } from "./azure/aks/aks-cluster";
export { AksPools } from "./azure/aks/aks-pools";
export { Egress, LoginMode } from "./azure/aks/args";
export type {
  AksClusterArgs,
  AksPoolsArgs,
  FixedPoolArgs,
  KubernetesSettings,
  PoolSettings,
  WorkerPoolArgs,
} from "./azure/aks/args";
export { BackupRedundancy, BackupStorage } from "./azure/backup-storage";
export type { BackupContainerArgs, BackupStorageArgs, BackupStorageSettings } from "./azure/backup-storage";
export type { CycleCloudAccess } from "./azure/cyclecloud/access";
export type { CycleCloudServerArgs, CycleCloudSettings } from "./azure/cyclecloud/args";
export { CycleCloudServer } from "./azure/cyclecloud/cyclecloud-server";
export type {
  JobIdentityArgs,
  JobIdentitySettings,
  ReadableAccountArgs,
  ReadableRegistryArgs,
} from "./azure/job-identity/args";
export { JobIdentity } from "./azure/job-identity/job-identity";
export type {
  AlertSettings,
  AlertsArgs,
  WatchedBackup,
  WatchedBackups,
  WatchedCluster,
  WatchedFileShares,
} from "./azure/monitoring/alert-args";
export { Budget, type BudgetArgs, type BudgetSettings } from "./azure/budget";
export { Alerts } from "./azure/monitoring/alerts";
export { Diagnostics, LogSourceKind, type DiagnosticsArgs, type LogSource } from "./azure/monitoring/diagnostics";
export { LogWorkspace, type LogSettings, type LogWorkspaceArgs } from "./azure/monitoring/log-workspace";
export type { ManagedGrafanaArgs } from "./azure/monitoring/grafana/args";
export { ManagedGrafana } from "./azure/monitoring/grafana/managed-grafana";
export type { ManagedPrometheusArgs } from "./azure/monitoring/prometheus/args";
export { ManagedPrometheus } from "./azure/monitoring/prometheus/managed-prometheus";
export { DnsZone } from "./azure/network/args";
export type {
  ExistingDnsZones,
  ExistingSubnets,
  NetworkArgs,
  NetworkSettings,
  PeeringArgs,
} from "./azure/network/args";
export type { BastionReference } from "./azure/network/bastion";
export { Network } from "./azure/network/network";
export { CredentialVault, type CredentialVaultArgs } from "./azure/vault";
export type { VaultReference } from "./azure/vault-secret";

export type { HardwareArgs, MachineArgs } from "./sizing/hardware";
export type { RegistryArgs } from "./common/mirror";
export type { NodeGroupArgs } from "./sizing/node-groups";
export { InvalidInputError, type ValidationError } from "./validation/errors";
// eslint-disable-next-line @typescript-eslint/no-deprecated -- Released programs import it.
export type { Fault } from "./validation/errors";

export type { AzureScope } from "./common/azure-scope";
export type { BackupContainer } from "./common/backup-container";
export type { DatabaseConnection } from "./common/database-connection";
export type { ChartArgs, OperatorArgs } from "./common/helm";
export type { JobCredentials } from "./common/job-credentials";
export type { NodePlacement, PoolShape, SecretKeyRef } from "./common/kubernetes";
export { PrincipalType, type Principal } from "./common/principals";
export type { PrivateEndpointArgs } from "./common/private-endpoint";
export type { RetainedAccount, SurvivingAccount } from "./common/retention";

export { AccountingDatabase } from "./data/accounting/accounting-database";
export type {
  AccountingDatabaseArgs,
  AccountingPasswordVersions,
  AccountingRestoreArgs,
  AccountingSettings,
  DatabaseLogin,
  ExternalDatabaseArgs,
} from "./data/accounting/args";
export { MariaDbOperator } from "./data/accounting/mariadb-operator";
export { AnalyticsDatabase } from "./data/analytics/analytics-database";
export type {
  AnalyticsDatabaseArgs,
  AnalyticsPasswordVersions,
  AnalyticsRestoreArgs,
  ClickHouseSettings,
  InterServerSecretArgs,
  JobHistoryArgs,
  NodeSetRate,
} from "./data/analytics/args";
export { ClickHouseOperator, type ClickHouseOperatorArgs } from "./data/analytics/clickhouse-operator";
export type { BackupSettings } from "./data/backups";
export { CacheMedium, type CacheSettings, type DatasetCacheArgs, type S3SourceArgs } from "./data/cache/args";
export { DatasetCache } from "./data/cache/dataset-cache";
export { Fluid, type FluidArgs } from "./data/cache/fluid";
export type { DatabaseSettings } from "./data/database";
export { DiskSku, StorageKind, type DatabaseStorageArgs } from "./data/disks";
export type { DatabaseClient } from "./data/network-policy";

export { Profile } from "./platform/args";
export type {
  AnalyticsSettings,
  DatasetArgs,
  MonitoringSettings,
  NodeSetArgs,
  PlatformAccountingSettings,
  PlatformAnalyticsPasswordVersions,
  PlatformBudgetSettings,
  PlatformCacheSettings,
  PlatformCycleCloudSettings,
  PlatformIsolationSettings,
  SlurmPlatformArgs,
} from "./platform/args";
export type {
  AdoptionSettings,
  ExistingCluster,
  ExistingResources,
  MirrorSettings,
  PlatformSubnets,
} from "./platform/existing-args";
export { SlurmPlatform, type PlatformEndpoints, type PlatformIds, type SecretNames } from "./platform/slurm-platform";

export type { QosArgs } from "./slurm/limits/args";
export type { SoftwareArgs } from "./slurm/software/args";
export { UpgradeStage } from "./slurm/args";
export type {
  ControllerSettings,
  IsolationSettings,
  JailMountArgs,
  LoginSettings,
  PartitionArgs,
  PlacedNodeSetArgs,
  SlurmClusterArgs,
  SlurmSettings,
  SlurmUpgradeArgs,
  WorkerSettings,
} from "./slurm/args";
export * from "./slurm/operators";
export { SlurmCluster } from "./slurm/slurm-cluster";
export type { AccountArgs, GroupArgs, SssdArgs, UserArgs, UsersAndAccountsArgs } from "./slurm/users/args";

export { ClusterService, type ClickHouseOperatorSettings, type OperatorSettings } from "./platform/operators";
export { Redundancy, ShareKind, ShareTier } from "./storage/args";
export type { LustreImportArgs, ShareArgs, SharedStorageArgs, SnapshotSettings, StorageSettings } from "./storage/args";
export { renderFstab } from "./storage/fstab";
export { LustreDriver, type LustreDriverArgs } from "./storage/lustre-driver";
export { MountType, type AzureFilesSource, type Mount } from "./storage/mount";
export { MountVolumes, type MountVolumesArgs, type VolumeArgs } from "./storage/mount-volumes";
export { SharedStorage } from "./storage/shared-storage";
export { ShareSnapshots, type ShareSnapshotsArgs } from "./storage/snapshots/share-snapshots";
export { renderMountScript } from "./storage/vm/mount-script";

export * from "./deprecated";
