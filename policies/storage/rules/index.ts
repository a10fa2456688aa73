import type { Rule } from "../../engine/rule";
import { accountCapacity } from "./accounts/account-capacity";
import { blobNfsAccount } from "./accounts/blob-nfs-account";
import { dataProtected } from "./accounts/data-protected";
import { shareFitsAccount } from "./accounts/share-fits-account";
import { shareQuota } from "./accounts/share-quota";
import { shareSnapshots } from "./accounts/share-snapshots";
import { softDelete } from "./accounts/soft-delete";
import { storageAccountClosed } from "./accounts/storage-account-closed";
import { storageAccountKeyless } from "./accounts/storage-account-keyless";
import { storageAnonymousAccess } from "./accounts/storage-anonymous-access";
import { storageMinimumTls } from "./accounts/storage-minimum-tls";
import { storagePrivateEndpoint } from "./accounts/storage-private-endpoint";
import { storageRedundancy } from "./accounts/storage-redundancy";
import { storageSecureTransfer } from "./accounts/storage-secure-transfer";
import { backupCompressedTwice } from "./databases/backup-compressed-twice";
import { backupNeedsDisk } from "./databases/backup-needs-disk";
import { backupWaitIgnoresFailure } from "./databases/backup-wait-ignores-failure";
import { clickhouseDataVolume } from "./databases/clickhouse-data-volume";
import { clickhouseLogTtl } from "./databases/clickhouse-log-ttl";
import { clickhouseReclaimPolicy } from "./databases/clickhouse-reclaim-policy";
import { databaseBackup } from "./databases/database-backup";
import { databaseEphemeral } from "./databases/database-ephemeral";
import { databaseOnFileShare } from "./databases/database-on-file-share";
import { databaseOwnedByCluster } from "./databases/database-owned-by-cluster";
import { databaseStorageClass } from "./databases/database-storage-class";
import { databaseStorageSize } from "./databases/database-storage-size";
import { databaseVolumeRetained } from "./databases/database-volume-retained";
import { galeraEmptyBootstrap } from "./databases/galera-empty-bootstrap";
import { sqlCleanupPolicy } from "./databases/sql-cleanup-policy";
import { lustreSize } from "./lustre/lustre-size";
import { lustreSubnet } from "./lustre/lustre-subnet";
import { lustreVolume } from "./lustre/lustre-volume";
import { netappNetwork } from "./netapp/netapp-network";
import { netappSize } from "./netapp/netapp-size";
import { netappSubnet } from "./netapp/netapp-subnet";
import { csiMountOptions } from "./nfs/csi-mount-options";
import { nfsEncrypted } from "./nfs/nfs-encrypted";
import { nfsMountOptions } from "./nfs/nfs-mount-options";
import { nfsNetworkAccess } from "./nfs/nfs-network-access";
import { nfsTransportAgrees } from "./nfs/nfs-transport-agrees";
import { nfsTuning } from "./nfs/nfs-tuning";
import { controllerStatePersistent } from "./slurm/controller-state-persistent";
import { homeLocks } from "./slurm/home-locks";
import { homesOutsideJail } from "./slurm/homes-outside-jail";
import { jailOverwrite } from "./slurm/jail-overwrite";
import { jailOwnVolume } from "./slurm/jail-own-volume";
import { jailVolume } from "./slurm/jail-volume";
import { slurmRootSquash } from "./slurm/slurm-root-squash";
import { azureFilesNfsSource } from "./volumes/azure-files-nfs-source";
import { singleWriterVolume } from "./volumes/single-writer-volume";
import { staticClaimBinds } from "./volumes/static-claim-binds";
import { volumeHandleFormat } from "./volumes/volume-handle-format";
import { volumeHandleUnique } from "./volumes/volume-handle-unique";
import { volumeOwnership } from "./volumes/volume-ownership";
import { volumeProtocol } from "./volumes/volume-protocol";
import { volumeReclaimPolicy } from "./volumes/volume-reclaim-policy";

export const storageRules: readonly Rule[] = [
  accountCapacity,
  azureFilesNfsSource,
  backupCompressedTwice,
  backupNeedsDisk,
  backupWaitIgnoresFailure,
  blobNfsAccount,
  clickhouseDataVolume,
  clickhouseLogTtl,
  clickhouseReclaimPolicy,
  controllerStatePersistent,
  csiMountOptions,
  dataProtected,
  databaseBackup,
  databaseEphemeral,
  databaseOnFileShare,
  databaseOwnedByCluster,
  databaseStorageClass,
  databaseStorageSize,
  databaseVolumeRetained,
  galeraEmptyBootstrap,
  homeLocks,
  homesOutsideJail,
  jailOverwrite,
  jailOwnVolume,
  jailVolume,
  lustreSize,
  lustreSubnet,
  lustreVolume,
  netappNetwork,
  netappSize,
  netappSubnet,
  nfsEncrypted,
  nfsMountOptions,
  nfsNetworkAccess,
  nfsTransportAgrees,
  nfsTuning,
  shareFitsAccount,
  shareQuota,
  shareSnapshots,
  singleWriterVolume,
  slurmRootSquash,
  softDelete,
  sqlCleanupPolicy,
  staticClaimBinds,
  storageAccountClosed,
  storageAccountKeyless,
  storageAnonymousAccess,
  storageMinimumTls,
  storagePrivateEndpoint,
  storageRedundancy,
  storageSecureTransfer,
  volumeHandleFormat,
  volumeHandleUnique,
  volumeOwnership,
  volumeProtocol,
  volumeReclaimPolicy,
];
