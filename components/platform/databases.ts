import { BackupStorage } from "../azure";
import { sizeOf } from "../catalog/hardware";
import { dependingOn } from "../common/options";
import {
  AccountingDatabase,
  AnalyticsDatabase,
  ClickHouseOperator,
  connectExternal,
  retentionDays,
  serverLabels,
  type Connections,
  type NodeSetRate,
} from "../data";
import { upgradeBackupName, workerContainer } from "../slurm";
import { mapValues } from "../util/collections";
import type { NodeSetArgs } from "./args";
import { withCacheMemory } from "./caches";
import type { Context } from "./context";
import { backedUpDatabases, type PlatformSettings } from "./settings";

export interface Databases {
  readonly accounting: Connections & Partial<Pick<AccountingDatabase, "passwords" | "passwordSecrets">>;
  /** `operator` is absent when the cluster already has one. */
  readonly analytics?: { operator?: ClickHouseOperator; database: AnalyticsDatabase };
  readonly backups?: BackupStorage;
}

export const ACCOUNTING_NAME = "accounting-db";
export const ANALYTICS_NAME = "analytics";

export function createDatabases(context: Context): Databases {
  const backups = createBackupStorage(context);
  const accounting = createAccounting(context, backups);
  if (!context.settings.analytics.enabled) return { accounting, backups };
  return { accounting, backups, analytics: createAnalytics(context, accounting, backups) };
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
  const { name, settings, namespace, aks, operators, options } = context;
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
    dependingOn(options, ...operators.awaited("mariadb")),
  );
}

function createAnalytics(
  context: Context,
  { readerConnection }: Connections,
  backups: BackupStorage | undefined,
): Databases["analytics"] {
  const { name, settings, namespace, aks, operators, options } = context;
  const { analytics } = settings;
  const prerequisites = analytics.tls
    ? operators.awaited("clickhouse", "certManager")
    : operators.awaited("clickhouse");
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
    dependingOn(options, ...prerequisites),
  );
  return { operator: prerequisites.find((resource) => resource instanceof ClickHouseOperator), database };
}

function rateOf(set: NodeSetArgs, settings: PlatformSettings): NodeSetRate {
  const size = sizeOf(set);
  const { memoryMiB } = workerContainer(set, settings);
  return { cpus: size.vCpus, gpus: size.gpus, memoryMiB, pricePerHour: set.pricePerHour };
}
