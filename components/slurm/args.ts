import type * as pulumi from "@pulumi/pulumi";
import type { DatabaseConnection } from "../common/database-connection";
import type { JobCredentials } from "../common/job-credentials";
import type { NodePlacement } from "../common/kubernetes";
import type { RegistryArgs } from "../common/mirror";
import type { NodeGroupArgs } from "../sizing/node-groups";
import type { SoftwareArgs } from "./software/args";
import type { UsersAndAccountsArgs } from "./users/args";

/** A Slurm partition, which is a job queue for one or more node sets. */
export interface PartitionArgs {
  /** The names of the node sets whose nodes are in this partition, such as `[cpu, gpu]`. */
  nodeSets: string[];
  /**
   * Whether jobs that name no partition run in this one. Default: true for the first partition by name, if no other
   * partition sets it.
   */
  default?: boolean;
  /**
   * The longest time limit that a job may have, as a quoted Slurm time such as "90" (minutes), "12:00:00" or
   * "2-00:00:00" (two days). Default: no limit.
   */
  maxTime?: string;
  /**
   * The time limit of a job that requests none, as a quoted Slurm time such as "60" (minutes) or "04:00:00".
   * Default: `maxTime`.
   */
  defaultTime?: string;
  /** The maximum number of nodes that one job may request. Default: no limit. */
  maxNodesPerJob?: number;
  /**
   * The partition's priority tier, from 0 to 65533. On nodes that several partitions share, the pending jobs of the
   * higher tier start first. Default: 1.
   */
  priority?: number;
  /**
   * Whether a job from a partition of higher `priority` may preempt this partition's jobs, which are then requeued.
   * Default: false.
   */
  preemptible?: boolean;
  /**
   * The name of a QOS whose limits apply to every job in this partition. They override the limits of the job's own QOS.
   * Default: none.
   */
  qos?: string;
  /** Additional parameters for the partition's line in slurm.conf, such as `AllowGroups: lab`. Default: none. */
  settings?: Record<string, string>;
}

/** The login nodes, which the virtual network and its peered networks reach through an internal load balancer. */
export interface LoginSettings {
  /**
   * The public IPv4 addresses or CIDR ranges that may connect by SSH, such as `203.0.113.0/24`. If there are any, the
   * login nodes also get a public IP address. Default: none.
   */
  allowedIps?: string[];
  /**
   * The OpenSSH public keys that may log in as root, each as the one line of its `.pub` file. The `loginShellCommand`
   * output opens a root shell without a key. Default: none.
   */
  rootSshPublicKeys?: string[];
  /** The number of login nodes. Default: 1, or 2 in production. */
  replicas?: number;
  /**
   * The number of CPUs that are reserved for each login node. Its users may also use CPUs that other pods leave idle.
   * Changing it restarts the login nodes, which ends their sessions. Default: 1.
   */
  cpus?: number;
  /**
   * The memory of each login node in GiB, which its users share. Changing it restarts the login nodes, which ends their
   * sessions. Default: 4.
   */
  memoryGiB?: number;
  /**
   * The maximum memory in GiB that one user may use on a login node. Changing it restarts the login nodes, which ends
   * their sessions. Default: three quarters of `memoryGiB`.
   */
  userMemoryGiB?: number;
  /**
   * The maximum number of processes and threads that one user may have on a login node. Changing it restarts the login
   * nodes, which ends their sessions. Default: 4096.
   */
  userProcesses?: number;
  /**
   * The size of `/tmp` on each login node in GiB, at most 128. It is on the OS disk of the Kubernetes node. Changing it
   * restarts the login nodes, which ends their sessions. Default: 32.
   */
  tmpGiB?: number;
}

/** The settings that isolate users from each other and from the infrastructure. */
export interface IsolationSettings {
  /**
   * Whether only root may log in to a worker by SSH. An SSH session is not subject to Slurm's resource limits. Changing
   * it restarts the workers. Default: true.
   */
  blockSshToWorkers?: boolean;
  /**
   * Whether a NetworkPolicy blocks connections from login nodes and jobs to NFS and Lustre servers, to the Kubernetes
   * nodes and to the Azure Instance Metadata Service. Default: true.
   */
  restrictEgress?: boolean;
  /**
   * Whether to delete what a user left in `/dev/shm`, `/mnt/memory` and System V shared memory segments when their last
   * job on a node ends. Default: true.
   */
  cleanSharedMemory?: boolean;
}

/** A stage of a Slurm upgrade, named after the daemon that it upgrades. */
export enum UpgradeStage {
  Accounting = "accounting",
  Controller = "controller",
}

/** A Slurm upgrade in progress. Remove it to start the last stage, which restarts the login nodes and the workers. */
export interface SlurmUpgradeArgs {
  /** The previous Slurm version, in quotes, such as "25.11.3". The daemons of the later stages keep running it. */
  from: string;
  /**
   * The current stage. Deploy `accounting` first, which takes a backup and upgrades slurmdbd, and then `controller`,
   * which upgrades slurmctld.
   */
  stage: UpgradeStage;
}

/** The size of Slurm's controller. Changing it restarts the controller, and running jobs continue. */
export interface ControllerSettings {
  /**
   * The number of CPUs that are reserved for the controller. Default: 1, or 2 if the node sets can reach more than 100
   * nodes together, or 4 if more than 400.
   */
  cpus?: number;
  /**
   * The controller's memory in GiB, which is also its limit. Raising it also gives more memory to the REST API and the
   * exporter. Default: 3, or 6 if the node sets can reach more than 100 nodes together, or 12 if more than 400.
   */
  memoryGiB?: number;
}

/** The version and configuration of Slurm. */
export interface SlurmSettings {
  /**
   * The Slurm version in quotes, or a tag of Soperator's images, such as "4.1.7-slurm25.11.3". Pin it, because the
   * default rises with new releases of this package. Default: "25.11.3".
   */
  version?: string;
  /**
   * Rolls out a new `version` stage by stage, as a new major release of Slurm requires. Remove this setting to start
   * the last stage, which restarts the login nodes and the workers. Default: none.
   */
  upgrade?: SlurmUpgradeArgs;
  /**
   * The version of the image from which the jail (the root file system that users see) is populated. The jail is
   * populated only once. Slurm's own programs in the jail follow `version`. Default: "25.11.3".
   */
  jailVersion?: string;
  /**
   * The CPUs and memory of Slurm's controller. Changing them restarts the controller, and running jobs continue.
   * Default: a size that follows from the number of nodes.
   */
  controller?: ControllerSettings;
  /**
   * The number of minutes for which a node of an autoscaling node set must be idle before it is removed. Default: 10.
   */
  idleMinutes?: number;
  /**
   * A script that root runs in the jail on each of a job's nodes before the job. Give its text, starting with a line
   * such as `#!/bin/bash`. If the script fails, the node is drained. Users can read the script. Default: none.
   */
  prolog?: string;
  /**
   * A script that root runs in the jail on each of a job's nodes after the job. Give its text, starting with a line
   * such as `#!/bin/bash`. If the script fails, the node is drained. Users can read the script. Default: none.
   */
  epilog?: string;
  /**
   * A script that root runs in the jail on every worker, when the worker starts and every two minutes. Give its text,
   * starting with a line such as `#!/bin/bash`. If the script fails or takes more than 40 seconds, the node is drained
   * until the script passes. Its last line of output becomes the drain reason. Users can read the script. Default:
   * none.
   */
  healthCheck?: string;
  /**
   * The text of Slurm's `job_submit.lua`, which can change or reject each job. It must define the functions
   * `slurm_job_submit` and `slurm_job_modify`. Users can read it. Default: none.
   */
  jobSubmit?: string;
  /**
   * Additional slurm.conf parameters, such as `MaxArraySize: "10001"`. Each overrides Soperator's value. Default: none.
   */
  settings?: Record<string, string>;
  /**
   * The names of the QOS that you have created with `sacctmgr`, such as `[short, long]`. Partitions and accounts may
   * refer only to these, to those in `qos` and to `normal`. Default: none.
   */
  existingQos?: string[];
  /**
   * Whether each deployment's acceptance test runs a Slurm job as the user `daemon`. Turn it off only if your own job
   * submission rules reject that job. Default: true.
   */
  testJob?: boolean;
}

/** The Slurm settings of a node set, which is a group of identical workers. */
export interface WorkerSettings extends NodeGroupArgs {
  /**
   * Node features that jobs can select with `--constraint`, such as `[fast]`, in addition to those derived from the VM
   * size. Default: none.
   */
  features?: string[];
  /** Whether to drain this node set, so that no new job starts on it and the running jobs finish. Default: false. */
  drain?: boolean;
  /**
   * The memory in GiB on each node that Slurm may not allocate, to leave room for your own pods. Changing it restarts
   * the workers. Default: 0.
   */
  reservedMemoryGiB?: number;
}

/** A node set, and the Kubernetes nodes on which its workers run. */
export interface PlacedNodeSetArgs extends WorkerSettings {
  /**
   * Selects Kubernetes nodes of `vmSize` that run nothing else. GPU nodes need the label `topology.nebius.com/tier-1`.
   */
  placement: NodePlacement;
}

/** A volume that is mounted in the jail, where users see it on the login nodes and in their jobs. */
export interface JailMountArgs {
  /** The name of a PersistentVolumeClaim that many nodes can mount at once. */
  claimName: pulumi.Input<string>;
  /** The absolute path at which the volume is mounted in the jail, such as `/data`. */
  mountPath: string;
  /** Whether the volume is mounted read-only. Default: false. */
  readOnly?: boolean;
}

/** The arguments of `SlurmCluster`. */
export interface SlurmClusterArgs extends SlurmSettings, UsersAndAccountsArgs, RegistryArgs {
  /** The name of the cluster, both in Slurm and in Kubernetes. */
  name: string;
  /** An existing Kubernetes namespace that allows privileged pods and contains no other Slurm cluster. */
  namespace: pulumi.Input<string>;
  /** The node sets (groups of identical workers), by name. Each worker has a VM to itself. */
  nodeSets: Record<string, PlacedNodeSetArgs>;
  /**
   * The Slurm partitions, by name. Default: one for each node set, and the default partition `all`, which spans every
   * node set.
   */
  partitions?: Record<string, PartitionArgs>;
  /** The settings of the login nodes. */
  login?: LoginSettings;
  /**
   * The private IP address of the login nodes' internal load balancer, in the subnet of the Kubernetes nodes.
   * Default: an address that Azure assigns.
   */
  loginAddress?: string;
  /** The settings that isolate users from each other and from the infrastructure. */
  isolation?: IsolationSettings;
  /**
   * The packages and the setup script to install in the jail, the root file system of login nodes and jobs. They are
   * installed once for each change of these settings, and no pod restarts. Default: only what the jail's image has.
   */
  software?: SoftwareArgs;
  /**
   * The CIDR ranges of the file servers, such as `10.0.4.0/24`, which login nodes and jobs may reach only by HTTPS. The
   * NFS and Lustre ports are blocked for every address. Default: none.
   */
  storageRanges?: string[];
  /**
   * The name of the PersistentVolumeClaim for the jail, the root file system that users see. At the first deployment,
   * the volume must be empty or contain a complete jail.
   */
  jailClaimName: pulumi.Input<string>;
  /** The name of the PersistentVolumeClaim for the state of slurmctld. Jobs never see it. */
  stateClaimName: pulumi.Input<string>;
  /**
   * The volumes to mount in the jail, by name. Changing them restarts the login nodes and every worker. Default: none.
   */
  mounts?: Record<string, JailMountArgs>;
  /**
   * An Azure identity that every user can act as, such as the `credentials` of a `JobIdentity`. Adding or removing it
   * restarts the login nodes and every worker. Default: none.
   */
  jobIdentity?: pulumi.Input<JobCredentials>;
  /**
   * The connection to the accounting database. Soperator cannot apply a change of configuration without an accounting
   * database.
   */
  database: pulumi.Input<DatabaseConnection>;
  /** The number of months after which slurmdbd purges a job's record from the accounting database. Default: 12. */
  purgeAfterMonths?: number;
  /**
   * Whether to run Soperator's Prometheus exporter. It requires `prometheus` on the `Soperator` component.
   * Default: false.
   */
  exporter?: boolean;
  /** The Kubernetes nodes on which everything except the workers runs. Default: any node without a taint. */
  placement?: NodePlacement;
  /** Whether to set Pulumi's `protect` option, so that the cluster cannot be deleted or replaced. Default: true. */
  protectData?: boolean;
}
