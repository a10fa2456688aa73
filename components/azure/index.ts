export { AksCluster } from "./aks/aks-cluster";
export { AksPools } from "./aks/aks-pools";
export { LoginMode } from "./aks/args";
export type { AksClusterArgs, AksPoolsArgs, Egress, KubernetesSettings, PoolSettings } from "./aks/args";
export { validateAksCluster, validateAksPools } from "./aks/checks";
export { poolPrefixErrors } from "./aks/pool-checks";
export { OS_DISK_GIB, osDiskGiB } from "./aks/pools";
export { SMALL_POOLS, completeKubernetesSettings, hasPrivateApiServer } from "./aks/settings";
export type { CompleteKubernetesSettings, FixedPools } from "./aks/settings";
export { peakNodes } from "./aks/surge";
export { BackupRedundancy, BackupStorage, backupAccount, validateBackupStorage } from "./backup-storage";
export type { BackupStorageArgs, BackupStorageSettings } from "./backup-storage";
export type { CycleCloudAccess } from "./cyclecloud/access";
export type { CycleCloudSettings } from "./cyclecloud/args";
export { validateCycleCloudServer } from "./cyclecloud/checks";
export { CycleCloudServer } from "./cyclecloud/cyclecloud-server";
export type { AlertSettings, AlertsArgs, WatchedBackup } from "./monitoring/alert-args";
export { Alerts } from "./monitoring/alerts";
export { validateAlerts } from "./monitoring/checks";
export { Diagnostics, LogSourceKind, validateDiagnostics, type LogSource } from "./monitoring/diagnostics";
export {
  LogWorkspace,
  validateLogWorkspace,
  type LogSettings,
  type LogWorkspaceArgs,
} from "./monitoring/log-workspace";
export { DnsZone } from "./network/args";
export type { ExistingDnsZones, ExistingSubnets, NetworkArgs, NetworkSettings } from "./network/args";
export { bastionCommand } from "./network/bastion";
export { peeredRanges, validateNetwork } from "./network/checks";
export { existingSubnetErrors, existingZoneErrors, newNetworkErrors } from "./network/existing";
export { Network } from "./network/network";
export { nfsClientsOf } from "./network/subnets";
export { CredentialVault, validateCredentialVault } from "./vault";
