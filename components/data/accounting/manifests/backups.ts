import { BACKUP_SUCCEEDED } from "../../../catalog/databases";
import { scheduling, waitFor, type Manifest, type Scheduling } from "../../../common/kubernetes";
import { WORKLOAD_IDENTITY_LABEL } from "../../../common/workload-identity";
import { backupSchedule, backupTimeoutMinutes, retentionDays } from "../../backups";
import type { AccountingDatabaseArgs } from "../args";
import { serverName } from "../restore";
import {
  API_VERSION,
  blobSource,
  duration,
  SECURITY_CONTEXTS,
  type AzurePods,
  type BackupAccess,
  type BlobSource,
  type SecurityContexts,
} from "./common";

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

export function backupPodLabels({ name }: AccountingDatabaseArgs): Record<string, string> {
  return { "azure-slurm/backup-of": name };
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
