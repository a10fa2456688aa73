import * as pulumi from "@pulumi/pulumi";
import { MARIADB } from "../../catalog/databases";
import { OPERATORS } from "../../catalog/operators";
import { TOKENS } from "../../catalog/resource-types";
import { SOPERATOR } from "../../catalog/soperator";
import { checkArgs } from "../../common/check-args";
import type { DatabaseConnection } from "../../common/database-connection";
import { createCustomResource, type Manifest, type SecretKeyRef } from "../../common/kubernetes";
import { childOptions, dependingOn, protecting, replacingFixedFields, type Options } from "../../common/options";
import { after } from "../../common/ordering";
import { createWorkloadServiceAccount } from "../../common/workload-identity";
import { mapValues } from "../../util/collections";
import { scheduledContainer } from "../backups";
import { createDiskClass } from "../disks";
import { createNetworkPolicy } from "../network-policy";
import { generatePassword, type Password } from "../passwords";
import type { AccountingDatabaseArgs, AccountingPasswordVersions } from "./args";
import { createBackupJobs, type BackupJobs } from "./backup-jobs/workloads";
import { validateAccountingDatabaseArgs } from "./checks";
import { backupManifest, backupPodLabels, extraBackupManifest } from "./manifests/backups";
import type { BackupAccess } from "./manifests/common";
import { hasGalera, mariaDbLabels, serverManifest } from "./manifests/server";
import { databaseManifest, grantManifest, userManifest, USERS, type DatabaseUser } from "./manifests/sql-objects";
import { createRestoreVolumes, serverName } from "./restore";

/** The operator applies a changed password only from a Secret with this label. */
const WATCHED = { "k8s.mariadb.com/watch": "" };

/**
 * MariaDB with Slurm's accounting database and its users, as one server or a Galera cluster. Pass the `MariaDbOperator`
 * component in `dependsOn`.
 */
export class AccountingDatabase extends pulumi.ComponentResource {
  /** The connection settings for slurmdbd. They resolve once its user can connect. */
  readonly connection: pulumi.Output<DatabaseConnection>;
  /**
   * The connection settings of the read-only user. They resolve once that user can connect. The pods that use them must
   * be listed in `clients`.
   */
  readonly readerConnection: pulumi.Output<DatabaseConnection>;
  /** The generated passwords, by user name. */
  readonly passwords: Record<string, pulumi.Output<string>>;
  /** The Kubernetes Secrets that contain the generated passwords, by user name. */
  readonly passwordSecrets: Record<string, pulumi.Output<SecretKeyRef>>;

  constructor(name: string, args: AccountingDatabaseArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("AccountingDatabase", name, args, validateAccountingDatabaseArgs);
    super("azure-slurm:index:AccountingDatabase", name, {}, opts);
    const options = childOptions(this, opts);

    const passwords = createPasswords(name, args, options);
    const backups = createBackupAccess(name, args, options);
    const jobs = backups && createBackupJobs(name, args, backups, options);
    // A restore moves the NetworkPolicy to the new servers and deletes the old ones, so both wait for its check.
    const checked = jobs && args.restore ? dependingOn(options, jobs.checkRestore(args.restore)) : options;
    const networkPolicy = admitClients(name, args, checked);
    const server = createServer(name, args, passwords.root, backups, dependingOn(checked, networkPolicy));
    if (hasGalera(args)) jobs?.finishRecovery(dependingOn(checked, networkPolicy));
    const onServer = dependingOn(options, server);
    const database = createCustomResource(name, databaseManifest(args), protecting(onServer, args));

    const inDatabase = dependingOn(onServer, database);
    const connection = createUser(name, args, USERS.slurm, passwords.slurm, inDatabase);
    const gates = backups && jobs ? takeBackups(name, args, { access: backups, jobs }, inDatabase) : [];
    this.connection = after(connection, ...gates);
    this.readerConnection = createUser(name, args, USERS.reader, passwords.reader, inDatabase);

    this.passwords = mapValues(passwords, ({ value }) => value);
    this.passwordSecrets = mapValues(passwords, ({ ref }) => ref);
    this.registerOutputs();
  }
}

type Passwords = Record<keyof AccountingPasswordVersions, Password>;

function createPasswords(name: string, args: AccountingDatabaseArgs, options: Options): Passwords {
  const generate = (user: keyof Passwords): Password => {
    const secret = { secretName: `${args.name}-${user}`, namespace: args.namespace, labels: WATCHED };
    return generatePassword(`${name}-${user}`, { ...secret, version: args.passwordVersions?.[user] }, options);
  };
  return { root: generate("root"), slurm: generate("slurm"), reader: generate("reader") };
}

function createBackupAccess(name: string, args: AccountingDatabaseArgs, options: Options): BackupAccess | undefined {
  const { backupContainer: container, namespace } = args;
  return (
    container && {
      container,
      serviceAccountName: createWorkloadServiceAccount(`${name}-backup`, namespace, container, options),
    }
  );
}

function admitClients(name: string, args: AccountingDatabaseArgs, options: Options): pulumi.Resource {
  const { clients = [], operatorNamespace = OPERATORS.mariadb.namespace } = args;
  return createNetworkPolicy(
    name,
    {
      name: args.name,
      namespace: args.namespace,
      servers: mariaDbLabels(args),
      operatorNamespace,
      clients: [{ podLabels: SOPERATOR.slurmdbdLabels }, { podLabels: backupPodLabels(args) }, ...clients],
      clientPorts: [MARIADB.port],
    },
    options,
  );
}

function createServer(
  name: string,
  args: AccountingDatabaseArgs,
  root: Password,
  backups: BackupAccess | undefined,
  options: Options,
): pulumi.Resource {
  const manifest = serverManifest(args, {
    rootPassword: root.ref,
    storageClassName: createDiskClass(name, args, options),
    restore: args.restore &&
      backups && { ...args.restore, ...backups, ...createRestoreVolumes(name, args, root.ref, options) },
  });
  // The pool may have no room for both the old and the restored servers, and Slurm must not write to the old ones.
  return createCustomResource(name, manifest, { ...protecting(options, args), deleteBeforeReplace: true });
}

function createUser(
  name: string,
  args: AccountingDatabaseArgs,
  user: DatabaseUser,
  password: Password,
  options: Options,
): pulumi.Output<DatabaseConnection> {
  const child = `${name}-${user.name}`;
  const account = createCustomResource(child, userManifest(args, user, password.ref), options);
  const grant = createCustomResource(child, grantManifest(args, user), dependingOn(options, account));
  // Writes through several Galera servers conflict, and slurmdbd does not retry.
  const service = hasGalera(args) ? `${serverName(args)}-primary` : serverName(args);
  const connection = {
    host: pulumi.interpolate`${service}.${args.namespace}.svc.cluster.local`,
    port: MARIADB.port,
    user: user.name,
    password: password.ref,
    passwordVersion: password.version,
    caSecretName: `${serverName(args)}-ca-bundle`,
  };
  return after(connection, grant);
}

/** The operator rejects most changes, such as a new schedule, so the resource is replaced. The blobs are kept. */
function createBackup(name: string, manifest: Manifest<object>, options: Options): pulumi.Resource {
  return createCustomResource(name, manifest, replacingFixedFields(options, TOKENS.PhysicalBackup));
}

/** Schedules the backups and takes the extra one. Returns the checks that must pass before Slurm uses the database. */
function takeBackups(
  name: string,
  args: AccountingDatabaseArgs,
  { access, jobs }: { access: BackupAccess; jobs: BackupJobs },
  options: Options,
): pulumi.Resource[] {
  const proofs = scheduledContainer(args)
    ? [jobs.proveBackup(createBackup(name, backupManifest(args, access), options))]
    : [];
  const { extraBackup: label } = args;
  if (label === undefined) return [];
  // Two backups of one server must not overlap.
  const extra = createBackup(
    `${name}-${label}`,
    extraBackupManifest(label, args, access),
    dependingOn(options, ...proofs),
  );
  return [jobs.checkExtraBackup(label, extra)];
}
