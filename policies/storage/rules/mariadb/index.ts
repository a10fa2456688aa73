export { backupCompressedTwice } from "./backup-compressed-twice";
export { backupNeedsDisk } from "./backup-needs-disk";
export { backupWaitIgnoresFailure } from "./backup-wait-ignores-failure";
export { databaseBackup } from "./database-backup";
export { databaseOwnedByCluster } from "./database-owned-by-cluster";
export { databaseStorageSize } from "./database-storage-size";
export { galeraEmptyBootstrap } from "./galera-empty-bootstrap";
export { sqlCleanupPolicy } from "./sql-cleanup-policy";
