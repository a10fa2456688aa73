import type * as pulumi from "@pulumi/pulumi";
import type { BackupContainer } from "../../common/backup-container";
import type { BackupSettings } from "../backups";
import type { DatabaseScope, DatabaseSettings } from "../database";

/** The versions of the accounting database's generated passwords. Raise a number to rotate that user's password. */
export interface AccountingPasswordVersions {
  /**
   * The password version of `root`, the user that the operator uses. Raise it in an update that changes nothing else
   * about the database. Default: 1.
   */
  root?: number;
  /** The password version of `slurm`, the user that slurmdbd uses. Raise it to rotate the password. Default: 1. */
  slurm?: number;
  /** The password version of the read-only user `reader`. Raise it to rotate the password. Default: 1. */
  reader?: number;
}

/** The backup from which a new accounting database is restored. */
export interface AccountingRestoreArgs {
  /**
   * The point in time to restore, in quotes and in UTC or with an offset, such as "2026-03-01T12:00:00Z". The last
   * backup taken up to that time is used.
   */
  time: string;
  /**
   * Whether to reattach the disks that an earlier restore to the same `time` left behind, instead of restoring a
   * backup. Keep it set for as long as `time` stays the same. Default: false.
   */
  reuseDisks?: boolean;
  /**
   * The size in GiB of a temporary managed disk on which the backup is unpacked. Allow three times the size of the
   * database. It cannot be changed while `time` stays the same. Default: none, which uses the node's OS disk.
   */
  stagingGiB?: number;
}

/** The settings of the MariaDB database for Slurm's accounting. */
export interface AccountingSettings extends DatabaseSettings {
  /**
   * The number of MariaDB servers: 1, or 3, 5 or 7 in a Galera cluster. Changing between one server and several
   * requires a restore. Default: 1.
   */
  replicas?: number;
  /** Scheduled physical backups of the whole MariaDB server. */
  backup?: BackupSettings;
  /**
   * Replaces the database with one that is restored from a backup. Keep this setting afterwards, because the new
   * database's name is derived from it. Default: none.
   */
  restore?: AccountingRestoreArgs;
  /** The versions of the generated passwords. Raise one to rotate that password. */
  passwordVersions?: AccountingPasswordVersions;
}

/** The arguments of `AccountingDatabase`. */
export interface AccountingDatabaseArgs extends AccountingSettings, DatabaseScope {
  /** The Blob container that backups are written to and restored from. Default: none. */
  backupContainer?: BackupContainer;
  /**
   * The name of a one-off backup to take now, such as `before-upgrade`. Resources that use the `connection` output wait
   * for it. Default: none.
   */
  extraBackup?: string;
}

/** The credentials of a user of an external database. */
export interface DatabaseLogin {
  /** The name of the database user. */
  user: string;
  /**
   * The user's password, without spaces, quotes, backslashes or any of `# & <`. In a stack file, set it with
   * `pulumi config set --secret`.
   * @writeOnly
   */
  password: pulumi.Input<string>;
}

/** An existing MySQL or MariaDB server, and a user with all privileges on its database `slurm_acct_db`. */
export interface ExternalDatabaseArgs extends DatabaseLogin {
  /** The server's host name or IPv4 address, which the Kubernetes nodes must be able to reach. */
  host: string;
  /** The server's TCP port. Default: 3306. */
  port?: number;
  /** The CA bundle, in PEM, that verifies the server's certificate. Default: none, which turns TLS off. */
  caCertificate?: string;
  /** A user who can only read `slurm_acct_db`. The analytics database requires one. Default: none. */
  reader?: DatabaseLogin;
}
