import type * as pulumi from "@pulumi/pulumi";

/** Somebody who signs in and runs jobs. */
export interface UserArgs {
  /** The user id, from 1002. It is what files belong to, so it cannot change. */
  uid: number;
  /** The primary group's id: one of `groups`, or else that of a group of the user's own name. Default: `uid`. */
  gid?: number;
  /** Further groups, from `groups`. NFS carries 15. Default: none. */
  groups?: string[];
  /** Slurm accounts, from `accounts`. The first is the default. Default: none. */
  accounts?: string[];
  /** OpenSSH public keys that may sign in as the user. Default: none. */
  sshPublicKeys?: string[];
  /** Let the user become root, which is root on every share. Default: false. */
  sudo?: boolean;
  /** The home folder, under `/home`. Changing it moves no file. Default: `/home/<name>`. */
  home?: string;
}

/** A Unix group. */
export interface GroupArgs {
  /** The group id, from 1002. It is what files belong to, so it cannot change. */
  gid: number;
}

/** A Slurm account: what jobs are charged to. */
export interface AccountArgs {
  /** Its share of the cluster, against those of the others. Default: 1. */
  fairShare?: number;
  /** The most GPUs that its running jobs may have together. Default: no limit. */
  maxGpus?: number;
  /** The most CPUs that its running jobs may have together. Default: no limit. */
  maxCpus?: number;
}

/** Users and groups from a directory such as LDAP. Changing this restarts login and every worker. */
export interface SssdArgs {
  /**
   * The text of sssd.conf. In a stack file, set it with `--secret`.
   * @writeOnly
   */
  config: pulumi.Input<string>;
  /** The certificates, in PEM, that vouch for the directory. They appear as `/mnt/ldapCA/ca.crt`. Default: none. */
  caCertificate?: string;
}

/** Who uses a cluster. */
export interface UsersAndAccountsArgs {
  /** The users, by name. Removing one ends their access and their jobs, and keeps their files. Default: root alone. */
  users?: Record<string, UserArgs>;
  /** The Unix groups, by name. Default: none. */
  groups?: Record<string, GroupArgs>;
  /** The Slurm accounts, by name. With any, a job needs one, and jobs start by fair share. Default: none. */
  accounts?: Record<string, AccountArgs>;
  /** A directory of further users. Default: none. */
  sssd?: SssdArgs;
}
