import type * as pulumi from "@pulumi/pulumi";
import { BackupStorage } from "../azure/backup-storage";
import { sizeOf } from "../catalog/hardware";
import { dependingOn } from "../common/options";
import { AccountingDatabase } from "../data/accounting/accounting-database";
import { connectExternal, type Connections } from "../data/accounting/external";
import { AnalyticsDatabase } from "../data/analytics/analytics-database";
import type { NodeSetRate } from "../data/analytics/args";
import type { ClickHouseOperator } from "../data/analytics/clickhouse-operator";
import { serverLabels } from "../data/analytics/layout";
import { retentionDays } from "../data/backups";
import { workerContainer } from "../slurm/sizing";
import { upgradeBackupName } from "../slurm/upgrades";
import { mapValues } from "../util/collections";
import type { NodeSetArgs } from "./args";
import { withCacheMemory } from "./caches";
import type { Context } from "./context";
import { installClickHouseOperator, installMariaDbOperator } from "./operators";
import { backedUpDatabases, type PlatformSettings } from "./settings";

export interface Databases {
  readonly accounting: Connections & Partial<Pick<AccountingDatabase, "passwords" | "passwordSecrets">>;
  readonly analytics?: { operator?: ClickHouseOperator; database: AnalyticsDatabase };
  readonly backups?: BackupStorage;
}

export const ACCOUNTING_NAME = "accounting-db";
export const ANALYTICS_NAME = "analytics";

export function createDatabases(context: Context, certManager: pulumi.Resource[]): Databases {
  const backups = createBackupStorage(context);
  const accounting = createAccounting(context, backups);
  if (!context.settings.analytics.enabled) return { accounting, backups };
  return { accounting, backups, analytics: createAnalytics(context, accounting, backups, certManager) };
}

function createBackupStorage(context: Context): BackupStorage | undefined {
  const { name, settings, scope, network, aks, azureOptions } = context;
  if (!network.blobDnsZoneId || Object.keys(backedUpDatabases(settings)).length === 0) return undefined;
  const containers = mapValues(backedUpDatabases(settings), (backup, database) => ({
    namespace: settings.name,
    // mariadb-operator deletes its own old backups.
    expireAfterDays: database === "analytics" ? retentionDays(backup) : undefined,
  }));
  return new BackupStorage(
    `${name}-backups`,
    {
      ...scope,
      ...settings.backupStorage,
      endpoint: { subnetId: network.endpointSubnetId, dnsZoneId: network.blobDnsZoneId },
      oidcIssuerUrl: aks.oidcIssuerUrl,
      containers,
      adopt: settings.adopt.backups,
      retainData: settings.retainData,
      protectData: settings.protectData,
    },
    azureOptions,
  );
}

function createAccounting(context: Context, backups: BackupStorage | undefined): Databases["accounting"] {
  const { name, settings, namespace, aks, options } = context;
  const { accounting, analytics, protectData } = settings;
  if (accounting.external) return connectExternal(`${name}-external-db`, accounting.external, namespace, options);

  const clickHouse = analytics.enabled ? [{ podLabels: serverLabels(ANALYTICS_NAME) }] : [];
  return new AccountingDatabase(
    `${name}-accounting`,
    {
      ...accounting,
      name: ACCOUNTING_NAME,
      namespace,
      placement: aks.servicePlacement,
      clients: [...clickHouse, ...(accounting.clients ?? [])],
      backupContainer: backups?.containers.accounting,
      extraBackup: settings.slurm.upgrade && backups?.containers.accounting && upgradeBackupName(settings.slurm),
      operatorNamespace: settings.existing.cluster?.mariadbOperatorNamespace,
      registry: settings.mirror.images,
      protectData,
    },
    dependingOn(options, ...installMariaDbOperator(context)),
  );
}

function createAnalytics(
  context: Context,
  { readerConnection }: Connections,
  backups: BackupStorage | undefined,
  certManager: pulumi.Resource[],
): Databases["analytics"] {
  const { name, settings, namespace, aks, options } = context;
  const { analytics } = settings;
  const operators = installClickHouseOperator(context);
  const database = new AnalyticsDatabase(
    `${name}-analytics`,
    {
      ...analytics,
      name: ANALYTICS_NAME,
      namespace,
      placement: aks.servicePlacement,
      clientNetworks: [settings.kubernetes.podCidr],
      jobHistory: readerConnection && {
        clusterName: settings.name,
        database: readerConnection,
        nodeSets: mapValues(withCacheMemory(settings), (set) => rateOf(set, settings)),
      },
      backupContainer: backups?.containers.analytics,
      operatorNamespace: settings.existing.cluster?.clickhouseOperatorNamespace,
      registry: settings.mirror.images,
      protectData: settings.protectData,
    },
    dependingOn(options, ...operators, ...(analytics.tls ? certManager : [])),
  );
  return { operator: operators[0], database };
}

function rateOf(set: NodeSetArgs, settings: PlatformSettings): NodeSetRate {
  const size = sizeOf(set);
  const { memoryMiB } = workerContainer(set, settings);
  return { cpus: size.vCpus, gpus: size.gpus, memoryMiB, pricePerHour: set.pricePerHour };
}
