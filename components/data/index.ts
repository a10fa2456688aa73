// Everything that components/platform may import from this part.
export { AccountingDatabase } from "./accounting/accounting-database";
export type { AccountingSettings, ExternalDatabaseArgs } from "./accounting/args";
export { accountingWorkloads, validateAccountingDatabase, type AccountingDatabaseSettings } from "./accounting/checks";
export { connectExternal, type Connections } from "./accounting/external";
export { validateExternalDatabase } from "./accounting/external-checks";
export { MariaDbOperator } from "./accounting/mariadb-operator";
export { AnalyticsDatabase } from "./analytics/analytics-database";
export type { AnalyticsPasswordVersions, ClickHouseSettings, NodeSetRate } from "./analytics/args";
export { priceErrors, validateAnalyticsDatabase, type AnalyticsDatabaseSettings } from "./analytics/checks";
export { ClickHouseOperator } from "./analytics/clickhouse-operator";
export { analyticsWorkloads, serverLabels } from "./analytics/layout";
export { backupSchedule, backupTimeoutMinutes, retentionDays, type BackupSettings } from "./backups";
export { CacheMedium, type CacheSettings } from "./cache/args";
export { validateDatasetCache, type DatasetCacheSettings } from "./cache/checks";
export { DatasetCache } from "./cache/dataset-cache";
export { Fluid, validateFluid } from "./cache/fluid";
export { CACHE_MEMORY_GIB, quotaGiB, workerPodGiB } from "./cache/sizing";
export { DiskSku, isNodeLocal } from "./disks";
