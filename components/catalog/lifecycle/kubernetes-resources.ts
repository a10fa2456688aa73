import { isDeepStrictEqual } from "node:util";
import { parseImage } from "../../util/versions";
import { isDowngrade, slurmVersionIn } from "../slurm-versions";
import { SOPERATOR } from "../soperator";
import { GPU_DRIVER_VERSION } from "../versions";
import { DATABASE_LIFECYCLES, NEW_DATABASE, NO_SHRINKING } from "./database-resources";
import {
  below,
  DELETES_OLDER_SNAPSHOTS,
  goesBack,
  interrupts,
  isRemoved,
  KUBERNETES_IDENTITY,
  losesAnEntry,
  losesData,
  on,
  refused,
  safe,
  shrinks,
} from "./entries";
import { PEOPLE_CHANGES } from "./people";
import type { Condition, Lifecycle } from "./types";

const WIPES_JAIL = losesData("This erases every file in the jail that is not in its image.");
const ENDS_SESSIONS = interrupts(
  "The login nodes restart, which ends every session and interactive job.",
  "Tell the users first.",
);
const SSSD = ["sssd", "sssdConfSecretRefName", "sssdLdapCAConfigMapRefName"];
const RESTARTS_WORKERS = interrupts("Every worker of the set restarts, which ends its jobs.");

const NEW_NODES_ONLY = safe("Running nodes keep their driver, and new nodes get this one.");

const downgradesSlurm: Condition = (old, next) => isDowngrade(slurmVersionIn(old), slurmVersionIn(next));
/** Without the value, the pinned chart installs the pinned driver. */
const changesGpuDriver: Condition = (old, next) => (old ?? GPU_DRIVER_VERSION) !== (next ?? GPU_DRIVER_VERSION);
const processorsIn = (nodeLine: unknown): string =>
  String(String(nodeLine).match(/\b(Sockets|Cores|Threads)Per\w+=\d+/gi));
const changesProcessors: Condition = (old, next) => processorsIn(old) !== processorsIn(next);
const months = (setting: unknown): number => (typeof setting === "string" ? parseInt(setting) : SOPERATOR.purgeMonths);
const purgesSooner: Condition = (old, next) => months(next) < months(old);

/** By the kind alone, because no two of ours share one. */
export const KUBERNETES_LIFECYCLES: Readonly<Record<string, Lifecycle>> = {
  Release: {
    replaceOnChanges: ["name", "namespace"],
    fields: [
      on(["version"], refused("An older operator may not read what a newer one has stored."), goesBack),
      on(
        ["values.driver.version"],
        interrupts(
          "All workers share the driver's libraries, so once one new node has started, CUDA fails on the others.",
          "First deploy drain: true on the GPU sets. Then deploy this, and replace all of their nodes.",
        ),
        changesGpuDriver,
      ),
      on(["values.driver"], NEW_NODES_ONLY),
      on(
        ["values.runtime.mountRoot"],
        interrupts(
          "Fluid leaves Datasets on the old root, where no new pod can mount them. Ours are made anew; any others must be too.",
        ),
      ),
    ],
  },
  NicClusterPolicy: {
    loss: interrupts("The InfiniBand driver is unloaded from every node that has it."),
    fields: [on(["spec.ofedDriver"], NEW_NODES_ONLY)],
  },
  Dataset: { loss: interrupts("The cache is emptied, and the pods that mount it restart. Its source stays.") },
  CSIDriver: { loss: interrupts("Its volumes can be neither mounted nor unmounted.") },
  ConfigMap: { fields: PEOPLE_CHANGES },
  CronJob: {
    fields: [
      on(
        below("spec.jobTemplate.spec.template.spec.containers.*.env", ["KEEP_HOURS", "KEEP_DAYS"]),
        DELETES_OLDER_SNAPSHOTS,
        shrinks,
      ),
    ],
  },
  Service: {
    fields: [on(["spec.loadBalancerSourceRanges"], safe("The list holds for new connections. Open sessions go on."))],
  },
  CustomResourceDefinition: { loss: losesData("Deleting a definition deletes every resource of its kind.") },
  PersistentVolume: {
    replaceOnChanges: ["metadata.name", "spec.csi", "spec.nfs"],
    fields: [
      on(
        ["spec.mountOptions"],
        refused(
          "Nodes that have the share mounted keep the old options.",
          "Waive this change, and then restart login and the workers.",
        ),
      ),
    ],
    loss: interrupts("Kubernetes keeps a volume until no pod uses it, so its pods must stop. The files stay."),
  },
  PersistentVolumeClaim: {
    replaceOnChanges: [...KUBERNETES_IDENTITY, ...below("spec", ["storageClassName", "accessModes", "volumeName"])],
    loss: interrupts("Kubernetes keeps a claim until no pod uses it, so its pods must stop."),
    fields: [on(["spec.resources.requests.storage"], NO_SHRINKING, shrinks)],
  },
  StorageClass: {
    replaceOnChanges: ["metadata.name", "provisioner", "parameters"],
    fields: [on(["parameters"], refused("Disks that exist keep the kind that they were created with.", NEW_DATABASE))],
  },
  DaemonSet: {
    fields: [
      on(
        ["spec.template.spec.initContainers.loader"],
        safe("The Lustre driver restarts, and mounts stay. A node that has Lustre mounted keeps its client."),
      ),
    ],
  },
  Job: { replaceOnChanges: [...KUBERNETES_IDENTITY, "spec.template", "spec.podFailurePolicy"] },
  SlurmCluster: {
    loss: interrupts("The controller, login and all workers stop. The shares and an external database stay."),
    fields: [
      on(["spec.populateJail.overwrite"], WIPES_JAIL, (_, next) => next === true),
      on(["spec.maintenance"], WIPES_JAIL, (_, next) => next === "downscaleAndOverwritePopulateJail"),
      on(["spec.maintenance"], interrupts("The whole cluster scales to zero."), (_, next) =>
        String(next).startsWith("downscale"),
      ),
      on(
        ["spec.volumeSources.jail"],
        losesData("The new volume is erased and filled; users and software stay on the old one."),
      ),
      on(["spec.slurmNodes.controller.volumes.spool"], losesData("The controller starts with an empty queue.")),
      on(
        ["spec.slurmNodes.accounting.slurmdbdConfig.purgeJobAfter"],
        losesData("slurmdbd deletes the jobs that are older than this.", "If analytics have them, waive this change."),
        purgesSooner,
      ),
      on(["spec.slurmNodes.*.*.image"], refused("Slurm cannot read the state of a newer version."), downgradesSlurm),
      on(
        ["spec.populateJail.image"],
        refused(
          "The jail is filled once, so a new image is ignored.",
          "Waive this change, if it is meant for the next time that the jail is filled.",
        ),
        (old, next) => !isDeepStrictEqual(parseImage(String(old)), parseImage(String(next))),
      ),
      on(
        below("spec.slurmNodes.login", ["sshdServiceLoadBalancerSourceRanges", "sshdServiceLoadBalancerIP"]),
        refused("Soperator ignores edits of this.", "Delete the login Service, so that it is made anew."),
      ),
      on(
        ["spec.slurmNodes.login.sshdServiceAnnotations"],
        refused("Soperator never removes an annotation from the login Service.", "Remove it with kubectl."),
        isRemoved,
      ),
      on(
        below("spec.slurmNodes.login", ["sshd", "munge", "volumes", "customInitContainers", "priorityClass", ...SSSD]),
        ENDS_SESSIONS,
      ),
      on(
        ["spec.slurmNodes.login.size"],
        interrupts("Sessions on the removed login nodes end.", "Tell the users first."),
        shrinks,
      ),
      on(["spec.k8sNodeFilters"], ENDS_SESSIONS),
      // Soperator restarts login for these keys, and for any change of slurmdbd.conf. The checksum covers its password.
      on(
        [
          "spec.slurmNodes.login.sshRootPublicKeys",
          ...below("spec.slurmNodes.accounting", [
            "slurmdbdConfig",
            "externalDB",
            "slurmdbd.customEnv.SETTINGS_CHECKSUM",
          ]),
        ],
        ENDS_SESSIONS,
      ),
      on(
        ["spec.slurmConfig.topologyPlugin", "spec.cgroupVersion"],
        interrupts("Every worker restarts, which ends its jobs."),
      ),
      on(
        ["spec.partitionConfiguration.partitions.*"],
        interrupts("Jobs in a partition that goes are cancelled.", "Let the partition run empty first."),
        isRemoved,
      ),
      on(
        ["spec.partitionConfiguration.partitions.*.nodeSetRefs"],
        interrupts("Jobs of this partition lose the nodes that leave it."),
        losesAnEntry,
      ),
      on(
        below("spec.slurmNodes", ["controller", "accounting", "rest"]),
        safe("The daemon restarts; running jobs go on."),
      ),
    ],
  },
  NodeSet: {
    loss: interrupts("The set's workers stop, which ends their jobs."),
    fields: [
      on(["spec.replicas"], interrupts("The highest-numbered workers stop, busy or not."), shrinks),
      on(
        ["spec.ephemeralNodes"],
        interrupts("Soperator stops all workers but the set's minimum."),
        (_, next) => next === true,
      ),
      on(["spec.initialNumberEphemeralNodes"], safe("The keep-nodes Job applies the new minimum.")),
      on(
        ["spec.nodeConfig.static"],
        interrupts("Slurm ends the jobs on a node whose processors change."),
        changesProcessors,
      ),
      on(["spec.slurmd.image.tag"], refused("Slurm cannot be downgraded."), downgradesSlurm),
      on(
        below("spec", [
          ...SSSD,
          "slurmd",
          "munge",
          "gpu",
          "nodeSelector",
          "tolerations",
          "affinity",
          "workerAnnotations",
          "priorityClass",
          "customInitContainers",
          "configMapRefSshd",
          "configMapRefSupervisord",
          "enableHostUserNamespace",
        ]),
        RESTARTS_WORKERS,
      ),
    ],
  },
  ...DATABASE_LIFECYCLES,
};
