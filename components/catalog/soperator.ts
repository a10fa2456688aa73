import { LOCAL_LOCK_OPTIONS } from "./file-systems";
import { DNS_LABEL_LENGTH } from "./names";

/** What Soperator fixes, and what it needs without saying so. */
export const SOPERATOR = {
  /** After how long slurmdbd deletes a job, unless it is told otherwise. */
  purgeMonths: 12,
  maxNodes: 1024,
  maxClusterNameLength: 40,
  /** A set's Service is `<cluster>-nodeset-<set>-svc`. */
  maxClusterPlusNodeSetLength: DNS_LABEL_LENGTH - "-nodeset--svc".length,
  /** The name that several of its parts expect of the jail's volume source. */
  jailVolume: "jail",
  parentAnnotation: "slurm.nebius.ai/parental-cluster-ref",
  /** A GPU worker gives up unless its node has this label. */
  topologyLabel: "topology.nebius.com/tier-1",
  /** Where its chart keeps the scripts that Slurm calls. Its images have none. */
  scriptFolder: "/opt/slurm_scripts",
  /** This script stays the container's first process, and does not pass SIGTERM on to slurmctld. */
  controllerEntrypoint: "/opt/bin/slurm/slurmctld_entrypoint.sh",
  /** Removes the pods of the nodes that it is given. */
  suspendProgram: "/opt/soperator/bin/power_suspend.sh",
  /** Where its pods mount the jail. */
  jailFolder: "/mnt/jail",
  /** Workloads that it creates under these bare names, which a node set would collide with. */
  workloads: ["controller", "login", "accounting", "rest", "sconfigcontroller", "exporter"],
  /** It reloads Slurm 16 s after writing the configuration, so the jail may cache attributes no longer than this. */
  maxJailCacheSeconds: 15,
  /** Its own fill of a jail that is already filled, and the pulling of that image. */
  startMinutes: 60,
  /** The user and group in sconfigcontroller's image, who own slurm.conf. */
  configOwnerId: 1001,
  database: "slurm_acct_db",
  workerLabels: { "app.kubernetes.io/name": "slurmcluster", "app.kubernetes.io/component": "nodeset" },
  loginLabels: { "app.kubernetes.io/name": "slurmcluster", "app.kubernetes.io/component": "login" },
  slurmdbdLabels: { "app.kubernetes.io/name": "slurmcluster", "app.kubernetes.io/component": "accounting" },
  /** The InnoDB buffer pool of a database that it makes itself, whatever that one's memory. */
  fixedBufferPoolGiB: 32,
  /** The pod volumes that it adds, whose names no mount may have. */
  ownVolumes: ["jail", "boot", "nvidia", "dev-shm", "in-memory", "tmp-disk", "sysctl", "spool"],
  ports: { ssh: 22, slurmctld: 6817, slurmd: 6818, slurmdbd: 6819, rest: 6820 },
  /** The manager creates a ResourceDistribution at start-up, and fails without the last gate. */
  kruiseFeatureGates: [
    "ImagePullJobGate",
    "RecreatePodWhenChangeVCTInCloneSetGate",
    "StatefulSetAutoResizePVCGate",
    "StatefulSetAutoDeletePVC",
    "PreDownloadImageForInPlaceUpdate",
    "ResourceDistributionGate",
  ],
} as const;

/** Ubuntu 24.04 sets this to 1, and AppArmor then denies users the namespaces that every container runtime needs. */
export const USER_NAMESPACE_SYSCTL = "apparmor_restrict_unprivileged_userns";

/** Where Kubernetes puts a pod's token, unless a container mounts something else there. */
export const TOKEN_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount";

/** The GPU driver's container shows its whole file system here, with its token. */
export const GPU_DRIVER_FOLDER = "/run/nvidia";

export const GPU_RESOURCE = "nvidia.com/gpu";
export const GPU_TAINT = `${GPU_RESOURCE}=present:NoSchedule`;

/** The jail needs programs, sudo, and locks that hold across nodes. */
export const JAIL_BREAKING_OPTIONS = ["nosuid", "noexec", ...LOCAL_LOCK_OPTIONS];

/** The Network Operator ignores a policy of any other name. */
export const NIC_POLICY_NAME = "nic-cluster-policy";

/** Where a SlurmCluster, and for the last a NodeSet, says which Slurm a daemon runs. */
export const IMAGE_FIELDS = {
  slurmdbd: "spec.slurmNodes.accounting.slurmdbd.image",
  slurmctld: "spec.slurmNodes.controller.slurmctld.image",
  slurmd: "spec.slurmd.image.tag",
} as const;
