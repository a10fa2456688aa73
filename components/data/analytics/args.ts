import type * as pulumi from "@pulumi/pulumi";
import type { BackupContainer } from "../../common/backup-container";
import type { DatabaseConnection } from "../../common/database-connection";
import type { SecretKeyRef } from "../../common/kubernetes";
import type { BackupSettings } from "../backups";
import type { DatabaseScope, DatabaseSettings } from "../database";

/**
 * The versions of the analytics database's generated passwords. Raise a number to rotate that password, which restarts
 * the servers one after another.
 */
export interface AnalyticsPasswordVersions {
  /** The password version of the user `admin`. Raise it to rotate the password. Default: 1. */
  admin?: number;
  /** The password version of the read-only user `reader`. Raise it to rotate the password. Default: 1. */
  reader?: number;
  /**
   * The password version of `sync`, the user that copies the job history. Raise it to rotate the password. Default: 1.
   */
  sync?: number;
  /**
   * The password version of ClickHouse's user `default`, which no client should need. Raise it to rotate the password.
   * Default: 1.
   */
  default?: number;
  /**
   * The version of the generated secret with which the servers authenticate to each other. It has no effect if
   * `interServerSecret` is set. Default: 1.
   */
  interServer?: number;
}

/**
 * The source of the secret with which the ClickHouse servers authenticate to each other. Set either `auto` or `from`.
 */
export interface InterServerSecretArgs {
  /** Whether the ClickHouse operator generates the secret. */
  auto?: boolean;
  /** The key of an existing Secret, in the database's namespace, that contains the secret. */
  from?: SecretKeyRef;
}

/** A backup of the job history to merge into the current job history. */
export interface AnalyticsRestoreArgs {
  /** The name of the backup, such as `20260301T023000Z`, or `latest`. */
  backup: string;
}

/** The settings of the ClickHouse database that stores the history of Slurm's jobs. */
export interface ClickHouseSettings extends DatabaseSettings {
  /**
   * The number of ClickHouse shards, from 1 to 16, for tables that you create yourself. Removing a shard loses the data
   * that those tables have on it. Default: 1.
   */
  shards?: number;
  /**
   * The number of servers in each shard, from 1 to 5, each on a different node. More than one also deploys three
   * ClickHouse Keeper servers. Default: 1.
   */
  replicas?: number;
  /** Whether clients must connect over TLS. The certificate is issued by cert-manager. Default: false. */
  tls?: boolean;
  /**
   * The source of the secret with which the servers authenticate to each other. Default: a secret that is generated
   * like the passwords.
   */
  interServerSecret?: InterServerSecretArgs;
  /**
   * The interval in minutes, from 1 to 60, at which the job history is copied from the accounting database. Default: 5.
   */
  syncMinutes?: number;
  /** Scheduled backups of the job history. They do not include your own tables. */
  backup?: BackupSettings;
  /**
   * Restores the job history from a backup, and keeps any newer job records. Remove this setting afterwards. Default:
   * none.
   */
  restore?: AnalyticsRestoreArgs;
  /** The versions of the generated passwords. Raise one to rotate that password. */
  passwordVersions?: AnalyticsPasswordVersions;
}

/** The resources and the price of one node of a node set, from which the costs of jobs are calculated. */
export interface NodeSetRate {
  /** The number of CPUs of one node, as Slurm counts them. */
  cpus: number;
  /** The number of GPUs of one node. */
  gpus: number;
  /** The memory of one node that jobs can allocate, in MiB. */
  memoryMiB: number;
  /**
   * The hourly price of one node, in a currency of your choice. Default: none, which leaves the node set out of the
   * costs.
   */
  pricePerHour?: number;
}

/** The Slurm cluster whose job records are copied into ClickHouse. */
export interface JobHistoryArgs {
  /** The name of the cluster in Slurm, as `sacctmgr list clusters` prints it. */
  clusterName: string;
  /** The connection to the cluster's accounting database, with a read-only user. */
  database: pulumi.Input<DatabaseConnection>;
  /** The cluster's node sets, by name. Their nodes must be named `<name>-<number>`, such as `cpu-0`. Default: none. */
  nodeSets?: Record<string, NodeSetRate>;
}

/** The arguments of `AnalyticsDatabase`. */
export interface AnalyticsDatabaseArgs extends ClickHouseSettings, DatabaseScope {
  /** The CIDR ranges from which ClickHouse users may connect. Default: `100.64.0.0/12`, the default pod CIDR range. */
  clientNetworks?: string[];
  /**
   * The Slurm cluster whose job records are copied into this database. Default: none, which leaves the database empty.
   */
  jobHistory?: JobHistoryArgs;
  /**
   * The Blob container that backups are written to and restored from. The container's `expireAfterDays` decides how
   * long they are kept. Default: none.
   */
  backupContainer?: BackupContainer;
}
