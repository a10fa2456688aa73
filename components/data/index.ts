// Everything that components/platform may import from this part.
export { AccountingDatabase } from "./accounting/accounting-database";
export type { AccountingSettings, ExternalDatabaseArgs } from "./accounting/args";
export { accountingWorkloads } from "./accounting/checks";
export { connectExternal, type Connections } from "./accounting/external";
export { MariaDbOperator } from "./accounting/mariadb-operator";
export { AnalyticsDatabase } from "./analytics/analytics-database";
export type { AnalyticsPasswordVersions, ClickHouseSettings, NodeSetRate } from "./analytics/args";
export { priceErrors } from "./analytics/checks";
export { ClickHouseOperator } from "./analytics/clickhouse-operator";
export { analyticsWorkloads, serverLabels } from "./analytics/layout";
export { backupSchedule, backupTimeoutMinutes, retentionDays, type BackupSettings } from "./backups";
export { CacheMedium, type CacheSettings } from "./cache/args";
export { DatasetCache } from "./cache/dataset-cache";
export { Fluid } from "./cache/fluid";
export { CACHE_MEMORY_GIB, quotaGiB, workerPodGiB } from "./cache/sizing";
export { DiskSku, isNodeLocal } from "./disks";
export { placementErrors } from "./placement";
