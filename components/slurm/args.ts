import type * as pulumi from "@pulumi/pulumi";
import type { RegistryArgs } from "../catalog/mirror";
import type { NodeGroupArgs } from "../catalog/node-groups";
import type { DatabaseConnection } from "../common/database-connection";
import type { NodePlacement } from "../common/kubernetes";
import type { UsersAndAccountsArgs } from "./users/args";

/** A Slurm partition: a queue for some of the node sets. */
export interface PartitionArgs {
  /** The node sets that it spans. */
  nodeSets: string[];
  /** Jobs that name no partition come here. Default: true for the first partition by name, if no other says so. */
  default?: boolean;
  /** The longest that a job may run, in quotes, as Slurm writes it: "90", "12:00:00" or "2-00:00:00". Default: no limit. */
  maxTime?: string;
  /** The time limit of a job that names none, written like `maxTime`. Default: `maxTime`. */
  defaultTime?: string;
  /** The most nodes that one job may have. Default: no limit. */
  maxNodesPerJob?: number;
  /** On nodes that partitions share, the waiting jobs of the higher one start first. From 0 to 65533. Default: 1. */
  priority?: number;
  /** Let a job from a partition of higher priority end this one's jobs, which then queue again. Default: false. */
  preemptible?: boolean;
  /** Further keys of the partition's line in slurm.conf, such as `AllowGroups: lab`. Default: none. */
  settings?: Record<string, string>;
}

/** The login nodes, which the virtual network and its peers reach through an internal load balancer. */
export interface LoginSettings {
  /** Public addresses or ranges for which login also gets a public address. Default: none. */
  allowedIps?: string[];
  /** OpenSSH public keys that may sign in as root. Default: none; the `loginShellCommand` output needs no key. */
  rootSshPublicKeys?: string[];
  /** The number of login nodes. Default: 1, or 2 in production. */
  replicas?: number;
  /** The memory of each in GiB, which its users share. Changing it ends their sessions. Default: 4. */
  memoryGiB?: number;
  /** The most memory in GiB that one user may take of a login node. Changing it ends the sessions. Default: three quarters of `memoryGiB`. */
  userMemoryGiB?: number;
  /** The most processes and threads that one user may have on a login node. Changing it ends the sessions. Default: 4096. */
  userProcesses?: number;
  /** The size of `/tmp` on each login node in GiB, at most 128, on the node's OS disk. Changing it ends the sessions. Default: 32. */
  tmpGiB?: number;
}

/** What keeps users from harming each other. */
export interface IsolationSettings {
  /** Let only root sign in to a worker by SSH, since such a session is outside Slurm's limits. Changing it restarts the workers. Default: true. */
  blockSshToWorkers?: boolean;
  /** Keep login and jobs from connecting to NFS and Lustre servers, to the nodes, and to Azure's instance metadata. Default: true. */
  restrictEgress?: boolean;
  /** After a user's last job on a node, delete what they left in `/dev/shm`, `/mnt/memory` and System V segments. Default: true. */
  cleanSharedMemory?: boolean;
}

/** How far an upgrade has come. */
export enum UpgradeStage {
  Accounting = "accounting",
  Controller = "controller",
}

/** An upgrade that is under way. Remove it for the last stage, which restarts login and the workers. */
export interface SlurmUpgradeArgs {
  /** The version that ran before, which the later stages keep for now. */
  from: string;
  /** First `accounting`, which takes a backup and upgrades slurmdbd, and then `controller`. */
  stage: UpgradeStage;
}

/** Slurm itself. */
export interface SlurmSettings {
  /**
   * The version, in quotes, or the tag of Soperator's images, such as "4.1.7-slurm25.11.3".
   * Pin it: the default rises with releases. Default: "25.11.3".
   */
  version?: string;
  /** Brings in a new `version` stage by stage, as a new release of Slurm needs. Default: none. */
  upgrade?: SlurmUpgradeArgs;
  /** The version of the image that fills the jail, once. Slurm's own programs there follow `version`. Default: "25.11.3". */
  jailVersion?: string;
  /** After how many idle minutes a set that scales gives up a node. Default: 10. */
  idleMinutes?: number;
  /** A script that root runs in the jail on each node of a job, before it. A failure drains the node. Default: none. */
  prolog?: string;
  /** The same, after the job. Users can read both. Default: none. */
  epilog?: string;
  /** Further keys of slurm.conf, such as `MaxArraySize: "10001"`. Each replaces Soperator's value. Default: none. */
  settings?: Record<string, string>;
  /** The QOS that you have created with `sacctmgr`, which partitions may then name. Default: none but `normal`. */
  existingQos?: string[];
  /** Run a job as the user `daemon` in each deployment's acceptance test. Turn it off only if your own rules for jobs refuse that one. Default: true. */
  testJob?: boolean;
}

/** Identical workers, as Slurm sees them. */
export interface WorkerSettings extends NodeGroupArgs {
  /** Features for `--constraint`, besides those that follow from the size. Default: none. */
  features?: string[];
  /** Start no more jobs on this set, and let the running ones finish. Default: false. */
  drain?: boolean;
  /** Memory in GiB to keep from Slurm on each node, for pods of your own. Changing it restarts the workers. Default: 0. */
  reservedMemoryGiB?: number;
}

/** A node set, and where its workers run. */
export interface PlacedNodeSetArgs extends WorkerSettings {
  /** Nodes of `vmSize` that run nothing else. GPU nodes need the label `topology.nebius.com/tier-1`. */
  placement: NodePlacement;
}

/** A volume that users see inside the jail. */
export interface JailMountArgs {
  /** A claim that many nodes can mount at once. */
  claimName: pulumi.Input<string>;
  /** Where it appears. */
  mountPath: string;
  /** Default: false. */
  readOnly?: boolean;
}

/** The arguments of `SlurmCluster`. */
export interface SlurmClusterArgs extends SlurmSettings, UsersAndAccountsArgs, RegistryArgs {
  /** The cluster's name in Slurm and in Kubernetes. */
  name: string;
  /** A namespace that allows privileged pods and holds no other Slurm cluster. */
  namespace: pulumi.Input<string>;
  /** The workers, by name. Each worker has a VM to itself. */
  nodeSets: Record<string, PlacedNodeSetArgs>;
  /** The partitions, by name. Default: one for each node set, and the default partition `all`, which spans them. */
  partitions?: Record<string, PartitionArgs>;
  /** The login nodes. */
  login?: LoginSettings;
  /** The login load balancer's address, in the nodes' subnet. Default: one that Azure picks. */
  loginAddress?: string;
  /** What keeps users from harming each other. */
  isolation?: IsolationSettings;
  /** The address ranges of the file servers, which login and jobs may reach only by HTTPS. The ports of NFS and Lustre are blocked everywhere. Default: none. */
  storageRanges?: string[];
  /** The claim for the jail, the root file system that users see. It must be empty at first, or hold a whole jail. */
  jailClaimName: pulumi.Input<string>;
  /** The claim for the controller's state. Jobs never see it. */
  stateClaimName: pulumi.Input<string>;
  /** Volumes to mount in the jail, by name. Changing them restarts every worker. Default: none. */
  mounts?: Record<string, JailMountArgs>;
  /** The accounting database, which Soperator needs in order to apply any change of configuration. */
  database: pulumi.Input<DatabaseConnection>;
  /** After how many months slurmdbd deletes a job from that database. Default: 12. */
  purgeAfterMonths?: number;
  /** Run Soperator's Prometheus exporter. `Soperator` needs `prometheus` for it. Default: false. */
  exporter?: boolean;
  /** Where everything but the workers runs. Default: any node without a taint. */
  placement?: NodePlacement;
  /** Make Pulumi refuse to delete or replace the cluster. Default: true. */
  protectData?: boolean;
}
