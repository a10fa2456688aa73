import type * as pulumi from "@pulumi/pulumi";
import type { LimitsArgs } from "../limits/args";

/** A user who can log in and run jobs. */
export interface UserArgs {
  /** The numeric user id, 1002 or higher. Files are owned by this id, so it cannot be changed. */
  uid: number;
  /**
   * The numeric id of the user's primary group. Unless one of the cluster's `groups` has this id, a group with the
   * user's name is created for it. Default: `uid`.
   */
  gid?: number;
  /**
   * The names of the user's supplementary groups, from the cluster's `groups`. NFS supports at most 15. Default: none.
   */
  groups?: string[];
  /**
   * The names of the Slurm accounts that the user may charge jobs to, from the cluster's `accounts`. The first is the
   * user's default account. Default: none.
   */
  accounts?: string[];
  /** The OpenSSH public keys that may log in as this user, each as the one line of its `.pub` file. Default: none. */
  sshPublicKeys?: string[];
  /** Whether the user may become root with `sudo`, which gives root access to every share. Default: false. */
  sudo?: boolean;
  /**
   * The user's home directory, which must be under `/home`. Changing it does not move any files.
   * Default: `/home/<name>`.
   */
  home?: string;
}

/** A Unix group. */
export interface GroupArgs {
  /** The numeric group id, 1002 or higher. Files are owned by this id, so it cannot be changed. */
  gid: number;
}

/** A Slurm account, to which jobs are charged. */
export interface AccountArgs {
  /**
   * The name of the parent account. The parent's limits and GPU hours also apply to the jobs of its child accounts.
   * Default: none.
   */
  parent?: string;
  /**
   * The groups whose members may charge jobs to this account. A group that is not in the cluster's `groups` is looked
   * up in the `sssd` directory every five minutes. When a user leaves the group, their jobs in the account are
   * canceled. Default: none.
   */
  groups?: string[];
  /**
   * The names of the QOS under which the account's jobs may be submitted. The first is the default. Default: the parent
   * account's QOS, or else `normal`.
   */
  qos?: string[];
  /**
   * The GPU hours that the account may use in a calendar year. Once they are used up, its running jobs with GPUs are ended,
   * and no new one starts. Default: no limit.
   */
  gpuHours?: number;
  /**
   * The account's fair-share weight, relative to the weights of the other accounts with the same parent. Default: 1.
   */
  fairShare?: number;
  /** The maximum number of GPUs that the account's running jobs may use together. Default: no limit. */
  maxGpus?: number;
  /** The maximum number of CPUs that the account's running jobs may use together. Default: no limit. */
  maxCpus?: number;
}

/**
 * Users and groups from a directory service such as LDAP, through SSSD. Changing these settings restarts the login
 * nodes and every worker.
 */
export interface SssdArgs {
  /**
   * The contents of sssd.conf. In a stack file, set it with `pulumi config set --secret`.
   * @writeOnly
   */
  config: pulumi.Input<string>;
  /**
   * The CA bundle, in PEM, that verifies the directory server's certificate. It is mounted as `/mnt/ldapCA/ca.crt`.
   * Default: none.
   */
  caCertificate?: string;
}

/** The users, groups and Slurm accounts of a cluster, and the limits on their jobs. */
export interface UsersAndAccountsArgs extends LimitsArgs {
  /**
   * The users, by login name. Removing a user ends their access and their jobs, and keeps their files. Default: only
   * root.
   * @maxProperties 10000
   */
  users?: Record<string, UserArgs>;
  /** The Unix groups, by name. Default: none. */
  groups?: Record<string, GroupArgs>;
  /**
   * The Slurm accounts, by name. If there are any, every job needs an account, and jobs are prioritized by fair share.
   * Default: none.
   */
  accounts?: Record<string, AccountArgs>;
  /**
   * A directory service, such as LDAP, that provides additional users and groups. Changing these settings restarts the
   * login nodes and every worker. Default: none.
   */
  sssd?: SssdArgs;
}
