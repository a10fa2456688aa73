// What the manifests of mariadb-operator's custom resources have in common.
import type * as pulumi from "@pulumi/pulumi";
import { MARIADB } from "../../../catalog/databases";
import type { BackupContainer } from "../../../common/backup-container";
import { waitFor, type Manifest } from "../../../common/kubernetes";
import { DEFAULT_SECCOMP, UNPRIVILEGED } from "../../../common/pod-security";
import { backupTimeoutMinutes } from "../../backups";
import { storageAnnotations } from "../../database";
import type { AccountingDatabaseArgs } from "../args";

/** The backup container, and the ServiceAccount whose workload identity may use it. */
export interface BackupAccess {
  readonly container: BackupContainer;
  readonly serviceAccountName: pulumi.Input<string>;
}

export interface BlobSource {
  azureBlob: { serviceURL: pulumi.Input<string>; containerName: pulumi.Input<string>; prefix: string };
}

export interface AzurePods {
  serviceAccountName: pulumi.Input<string>;
  podMetadata: { labels: Record<string, string> };
}

export type SecurityContexts = typeof SECURITY_CONTEXTS;

/** Any pod security context replaces the operator's default, so this repeats the ids that make the disk writable. */
export const SECURITY_CONTEXTS = {
  podSecurityContext: {
    ...DEFAULT_SECCOMP,
    runAsNonRoot: true,
    runAsUser: MARIADB.uid,
    runAsGroup: MARIADB.uid,
    fsGroup: MARIADB.uid,
  },
  securityContext: UNPRIVILEGED,
};

export const API_VERSION = "k8s.mariadb.com/v1alpha1";

/** A Galera cluster starts its servers one after another. */
export const READY_MINUTES = 60;

/** A restore downloads the backup for each server in turn. */
export function readyMinutes({ restore, replicas = 1, backup }: AccountingDatabaseArgs): number {
  return Math.max(READY_MINUTES, restore ? replicas * backupTimeoutMinutes(backup) : 0);
}

export function awaited<Spec>(kind: string, name: string, args: AccountingDatabaseArgs, spec: Spec): Manifest<Spec> {
  const minutes = kind === "MariaDB" ? readyMinutes(args) : READY_MINUTES;
  const annotations = { ...waitFor("condition=Ready", minutes), ...storageAnnotations(args) };
  return { apiVersion: API_VERSION, kind, metadata: { name, namespace: args.namespace, annotations }, spec };
}

/** A restored database keeps the prefix of the original, so that a time is enough to identify a backup. */
export function blobSource(
  { name }: AccountingDatabaseArgs,
  { accountUrl, containerName }: BackupContainer,
): BlobSource {
  return { azureBlob: { serviceURL: accountUrl, containerName, prefix: name } };
}

export function duration(minutes: number): string {
  return `${minutes}m`;
}
