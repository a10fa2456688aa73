import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import { BACKUP_SUCCEEDED, MARIADB } from "../../catalog/databases";
import { mirrored } from "../../catalog/mirror";
import { SOPERATOR } from "../../catalog/soperator";
import { IMAGES } from "../../catalog/versions";
import type { BackupContainer } from "../../common/backup-container";
import { scheduling, waitFor, type Manifest, type Scheduling, type SecretKeyRef } from "../../common/kubernetes";
import { DEFAULT_SECCOMP, UNPRIVILEGED } from "../../common/pod-security";
import { WORKLOAD_IDENTITY_LABEL } from "../../common/workload-identity";
import { backupSchedule, backupTimeoutMinutes, retentionDays } from "../backups";
import { serverResources, storageAnnotations, type ContainerResources } from "../database";
import { storageSize } from "../disks";
import { spreadOver } from "../topology-spread";
import type { AccountingDatabaseArgs, AccountingRestoreArgs } from "./args";
import { inUtc, RESTORED_SETTINGS, serverName, type RestoreVolumes } from "./restore";
import { myCnf } from "./tuning";

export interface DatabaseUser {
  readonly name: string;
  readonly privileges: string[];
  readonly maxConnections: number;
}

export const USERS = {
  // slurmdbd opens a connection for each of its clients, and the operator's default is 10.
  slurm: { name: "slurm", privileges: ["ALL PRIVILEGES"], maxConnections: 100 },
  // It covers the whole database, because a grant on a table fails until slurmdbd has created that table.
  reader: { name: "reader", privileges: ["SELECT"], maxConnections: 40 },
} satisfies Record<string, DatabaseUser>;

/** The backup container, and the ServiceAccount whose workload identity may use it. */
export interface BackupAccess {
  readonly container: BackupContainer;
  readonly serviceAccountName: pulumi.Input<string>;
}

export interface ServerParts {
  readonly rootPassword: pulumi.Input<SecretKeyRef>;
  readonly storageClassName?: pulumi.Input<string>;
  readonly restore?: BackupAccess & RestoreVolumes & AccountingRestoreArgs;
}

interface BlobSource {
  azureBlob: { serviceURL: pulumi.Input<string>; containerName: pulumi.Input<string>; prefix: string };
}

interface AzurePods {
  serviceAccountName: pulumi.Input<string>;
  podMetadata: { labels: Record<string, string> };
}

interface GaleraRecovery {
  enabled: false;
  podRecoveryTimeout: string;
  podSyncTimeout: string;
  clusterBootstrapTimeout: string;
}

interface GaleraFields {
  galera: { enabled: true; config: { reuseStorageVolume: true }; recovery: GaleraRecovery };
  affinity: { antiAffinityEnabled: true };
  topologySpreadConstraints: input.core.v1.TopologySpreadConstraint[];
  podDisruptionBudget: { maxUnavailable: number };
}

interface RestoreFields extends AzurePods, RestoreVolumes {
  bootstrapFrom?: BootstrapSource;
}

interface BootstrapSource extends BlobSource {
  backupContentType: "Physical";
  targetRecoveryTime: string;
  stagingStorage?: { persistentVolumeClaim: input.core.v1.PersistentVolumeClaimSpec };
}

type SecurityContexts = typeof SECURITY_CONTEXTS;

interface MariaDbSpec extends Scheduling, SecurityContexts, Partial<GaleraFields>, Partial<RestoreFields> {
  image: string;
  port: number;
  replicas: number;
  rootPasswordSecretKeyRef: pulumi.Input<SecretKeyRef>;
  storage: { size: string; storageClassName: pulumi.Input<string> } | { ephemeral: true };
  resources: ContainerResources;
  myCnf: string;
  env: { name: string; value: string }[];
  tls: { enabled: true; required: true; galeraSSTEnabled?: true };
  startupProbe: { periodSeconds: number; failureThreshold: number };
  updateStrategy: { autoUpdateDataPlane: true; type?: "OnDelete" };
}

interface SqlObjectSpec {
  mariaDbRef: { name: string };
  cleanupPolicy: "Skip" | "Delete";
}

interface UserSpec extends SqlObjectSpec {
  name: string;
  host: string;
  passwordSecretKeyRef: pulumi.Input<SecretKeyRef>;
  maxUserConnections: number;
}

interface GrantSpec extends SqlObjectSpec {
  username: string;
  host: string;
  database: string;
  table: string;
  privileges: string[];
}

interface BackupSpec extends AzurePods, SecurityContexts, Pick<Scheduling, "tolerations"> {
  mariaDbRef: { name: string };
  storage: BlobSource;
  schedule?: { cron: string; suspend: false; immediate: false };
  target: "PreferReplica";
  compression: "gzip";
  restartPolicy: "Never";
  timeout: string;
  maxRetention: string;
}

/** Any pod security context replaces the operator's default, so this repeats the ids that make the disk writable. */
const SECURITY_CONTEXTS = {
  podSecurityContext: {
    ...DEFAULT_SECCOMP,
    runAsNonRoot: true,
    runAsUser: MARIADB.uid,
    runAsGroup: MARIADB.uid,
    fsGroup: MARIADB.uid,
  },
  securityContext: UNPRIVILEGED,
};

const API_VERSION = "k8s.mariadb.com/v1alpha1";
/** A Galera cluster starts its servers one after another. */
export const READY_MINUTES = 60;
/** The operator's default is under a minute, after which a state transfer or crash recovery is killed and restarts. */
const START_MINUTES = 60;
const PROBE_SECONDS = 10;
/**
 * The operator writes its defaults into the spec, and so becomes their field manager. Without this annotation, setting
 * one of them later is a server-side apply conflict.
 */
const OVERRIDES_DEFAULTS = { "pulumi.com/patchForce": "true" };
/**
 * With Galera, the operator makes the MariaDB the owner of a ClusterRoleBinding. Kubernetes never garbage-collects a
 * cluster-scoped object whose owner is namespaced, so Pulumi's foreground deletion would wait forever.
 */
const DELETED_IN_BACKGROUND = { "pulumi.com/deletionPropagationPolicy": "background" };
/** A built-in StorageClass of AKS, which spans the cluster's zones and deletes the disk with its claim. */
const STAGING_CLASS = "managed-csi";

export function hasGalera({ replicas = 1 }: AccountingDatabaseArgs): boolean {
  return replicas > 1;
}

export function serverLabels(args: AccountingDatabaseArgs): Record<string, string> {
  return { "app.kubernetes.io/name": "mariadb", "app.kubernetes.io/instance": serverName(args) };
}

export function backupPodLabels({ name }: AccountingDatabaseArgs): Record<string, string> {
  return { "azure-slurm/backup-of": name };
}

/** A restore downloads the backup for each server in turn. */
export function readyMinutes({ restore, replicas = 1, backup }: AccountingDatabaseArgs): number {
  return Math.max(READY_MINUTES, restore ? replicas * backupTimeoutMinutes(backup) : 0);
}

function awaited<Spec>(kind: string, name: string, args: AccountingDatabaseArgs, spec: Spec): Manifest<Spec> {
  const minutes = kind === "MariaDB" ? readyMinutes(args) : READY_MINUTES;
  const annotations = { ...waitFor("condition=Ready", minutes), ...storageAnnotations(args) };
  return { apiVersion: API_VERSION, kind, metadata: { name, namespace: args.namespace, annotations }, spec };
}

/** By default, deleting one of these resources makes the operator drop the SQL object, with its data. */
function sqlObject(args: AccountingDatabaseArgs): SqlObjectSpec {
  return { mariaDbRef: { name: serverName(args) }, cleanupPolicy: "Skip" };
}

/** A restored database keeps the prefix of the original, so that a time is enough to identify a backup. */
function blobSource({ name }: AccountingDatabaseArgs, { accountUrl, containerName }: BackupContainer): BlobSource {
  return { azureBlob: { serviceURL: accountUrl, containerName, prefix: name } };
}

export function serverManifest(args: AccountingDatabaseArgs, parts: ServerParts): Manifest<MariaDbSpec> {
  const { rootPassword, storageClassName, restore } = parts;
  const manifest = awaited<MariaDbSpec>("MariaDB", serverName(args), args, {
    ...scheduling(args.placement),
    image: mirrored(IMAGES.mariadb, args),
    port: MARIADB.port,
    replicas: args.replicas ?? 1,
    rootPasswordSecretKeyRef: rootPassword,
    storage: storageClassName ? { size: storageSize(args.storage), storageClassName } : { ephemeral: true },
    resources: serverResources(args),
    myCnf: myCnf(args, restore && RESTORED_SETTINGS),
    // Otherwise a newer image runs on the system tables of the older one.
    env: [{ name: "MARIADB_AUTO_UPGRADE", value: "1" }],
    tls: { enabled: true, required: true, ...(hasGalera(args) && { galeraSSTEnabled: true }) },
    startupProbe: { periodSeconds: PROBE_SECONDS, failureThreshold: (60 * START_MINUTES) / PROBE_SECONDS },
    // A server without a disk loses its data at a restart, so an administrator chooses when to restart it.
    updateStrategy: { autoUpdateDataPlane: true, ...(!storageClassName && { type: "OnDelete" }) },
    ...SECURITY_CONTEXTS,
    ...(hasGalera(args) && galeraFields(args)),
    ...(restore && restoreFields(args, restore)),
  });
  const { metadata } = manifest;
  const annotations = { ...metadata.annotations, ...OVERRIDES_DEFAULTS, ...(hasGalera(args) && DELETED_IN_BACKGROUND) };
  return { ...manifest, metadata: { ...metadata, annotations } };
}

function galeraFields(args: AccountingDatabaseArgs): GaleraFields {
  return {
    // Otherwise each server gets a second claim, of the cluster's default class.
    galera: { enabled: true, config: { reuseStorageVolume: true }, recovery: galeraRecovery(args) },
    affinity: { antiAffinityEnabled: true },
    topologySpreadConstraints: [spreadOver("topology.kubernetes.io/zone", serverLabels(args))],
    podDisruptionBudget: { maxUnavailable: 1 },
  };
}

/**
 * The pinned operator bootstraps from the first server that is marked `safe_to_bootstrap`, as an empty one is, and the
 * others then copy its empty state. So automatic recovery is off, and an administrator checks first. The timeouts apply
 * once they turn it on.
 */
function galeraRecovery({ replicas = 1 }: AccountingDatabaseArgs): GaleraRecovery {
  return {
    enabled: false,
    podRecoveryTimeout: duration(START_MINUTES),
    podSyncTimeout: duration(START_MINUTES),
    clusterBootstrapTimeout: duration(replicas * START_MINUTES),
  };
}

function duration(minutes: number): string {
  return `${minutes}m`;
}

/** The Job that downloads the backup inherits its ServiceAccount and labels from the server. */
function restoreFields(args: AccountingDatabaseArgs, restore: NonNullable<ServerParts["restore"]>): RestoreFields {
  const { container, serviceAccountName, reuseDisks, volumes, volumeMounts } = restore;
  return {
    // With a bootstrap source, the operator would wait forever for the existing claims to be deleted.
    ...(!reuseDisks && { bootstrapFrom: bootstrapSource(blobSource(args, container), restore) }),
    serviceAccountName,
    podMetadata: { labels: WORKLOAD_IDENTITY_LABEL },
    volumes,
    volumeMounts,
  };
}

function bootstrapSource(source: BlobSource, { time, stagingGiB }: AccountingRestoreArgs): BootstrapSource {
  const restore: BootstrapSource = { ...source, backupContentType: "Physical", targetRecoveryTime: inUtc(time) };
  if (stagingGiB === undefined) return restore;
  const persistentVolumeClaim = {
    storageClassName: STAGING_CLASS,
    accessModes: ["ReadWriteOnce"],
    resources: { requests: { storage: `${stagingGiB}Gi` } },
  };
  return { ...restore, stagingStorage: { persistentVolumeClaim } };
}

export function databaseManifest(args: AccountingDatabaseArgs): Manifest<SqlObjectSpec & { name: string }> {
  return awaited("Database", serverName(args), args, { ...sqlObject(args), name: SOPERATOR.database });
}

export function userManifest(
  args: AccountingDatabaseArgs,
  user: DatabaseUser,
  password: pulumi.Input<SecretKeyRef>,
): Manifest<UserSpec> {
  return awaited("User", `${serverName(args)}-${user.name}`, args, {
    ...sqlObject(args),
    name: user.name,
    host: "%",
    passwordSecretKeyRef: password,
    maxUserConnections: user.maxConnections,
  });
}

export function grantManifest(args: AccountingDatabaseArgs, user: DatabaseUser): Manifest<GrantSpec> {
  return awaited("Grant", `${serverName(args)}-${user.name}`, args, {
    ...sqlObject(args),
    username: user.name,
    host: "%",
    database: SOPERATOR.database,
    table: "*",
    privileges: user.privileges,
  });
}

/** The backup Job requests no resources, because it must fit on the server's node however full that node is. */
export function backupManifest(args: AccountingDatabaseArgs, access: BackupAccess): Manifest<BackupSpec> {
  return {
    apiVersion: API_VERSION,
    kind: "PhysicalBackup",
    metadata: { name: args.name, namespace: args.namespace },
    spec: {
      mariaDbRef: { name: serverName(args) },
      storage: blobSource(args, access.container),
      // A separate Job requests the first backup, once the identity's role assignment has propagated.
      schedule: { cron: backupSchedule(args.backup), suspend: false, immediate: false },
      // With the default, a database without a ready replica is never backed up.
      target: "PreferReplica",
      compression: "gzip",
      // A restarted upload compresses the same file again, and succeeds with a backup that cannot be restored.
      restartPolicy: "Never",
      timeout: duration(backupTimeoutMinutes(args.backup)),
      maxRetention: `${24 * retentionDays(args.backup)}h`,
      serviceAccountName: access.serviceAccountName,
      podMetadata: { labels: { ...WORKLOAD_IDENTITY_LABEL, ...backupPodLabels(args) } },
      tolerations: scheduling(args.placement).tolerations,
      ...SECURITY_CONTEXTS,
    },
  };
}

export function extraBackupName({ name }: AccountingDatabaseArgs, label: string): string {
  return `${name}-${label}`;
}

/** Without a schedule, the operator takes a single backup. */
export function extraBackupManifest(
  label: string,
  args: AccountingDatabaseArgs,
  access: BackupAccess,
): Manifest<BackupSpec> {
  const { metadata, spec, ...kind } = backupManifest(args, access);
  const annotations = waitFor(BACKUP_SUCCEEDED, backupTimeoutMinutes(args.backup));
  return {
    ...kind,
    metadata: { ...metadata, name: extraBackupName(args, label), annotations },
    spec: { ...spec, schedule: undefined },
  };
}
