// The custom resources of Soperator.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../util/collections";
import { parseImage } from "../../../util/versions";
import { isDowngrade, slurmVersionIn } from "../../slurm-versions";
import { SOPERATOR } from "../../soperator";
import {
  isRemoved,
  isRemovedWhole,
  isSameQuantity,
  isTurnedOff,
  isTurnedOn,
  losesAnEntry,
  scalesIn,
} from "../conditions";
import {
  below,
  endsJobs,
  IN_PLACE,
  interrupts,
  losesData,
  on,
  refused,
  RESTARTS_LOGIN,
  safe,
  UNKNOWN_FIELD,
  WAIVE_IF_INTENDED,
  WAIVE_IF_UNUSED,
  WARN_USERS,
} from "../consequences";
import { asList, asText } from "../inputs";
import type { Condition, Rows } from "../row";
import { losesSeats } from "./licenses";
import { configuresLoadBalancer } from "./networking";
import { closesPartition } from "./partitions";
import { withoutComment } from "./user-records";

const LOGIN = "spec.slurmNodes.login";
const ACCOUNTING = "spec.slurmNodes.accounting";
const SSSD_FIELDS = ["sssd", "sssdConfSecretRefName", "sssdLdapCAConfigMapRefName"];

const RESTARTS_DAEMON = safe("The daemon restarts. Running jobs continue.");
const ERASES_JAIL = losesData("Every file in the jail that is not part of its image is erased.");

const scalesDown: Condition = (_, next) => asText(next).startsWith("downscale");
const downgradesSlurm: Condition = (old, next) =>
  isDowngrade(slurmVersionIn(asText(old)), slurmVersionIn(asText(next)));
/** The same image from a mirror is no change. */
const changesImage: Condition = (old, next) => !isDeepStrictEqual(parseImage(asText(old)), parseImage(asText(next)));

const cpuTopologyIn = (nodeLine: unknown): string =>
  String(asText(nodeLine).match(/\b(Sockets|Cores|Threads)Per\w+=\d+/gi));
const changesCpuTopology: Condition = (old, next) => cpuTopologyIn(old) !== cpuTopologyIn(next);

const months = (setting: unknown): number => (typeof setting === "string" ? parseInt(setting) : SOPERATOR.purgeMonths);
const purgesSooner: Condition = (old, next) => months(next) < months(old);

const losesKeys: Condition = (old, next, context) =>
  losesAnEntry(asList(old).map(withoutComment), asList(next).map(withoutComment), context);

const PARTITION = "spec.partitionConfiguration.partitions.*";

export const SLURM_TYPES = {
  SlurmCluster: {
    token: "kubernetes:slurm.nebius.ai/v1:SlurmCluster",
    onDelete: interrupts(
      "The controller, login nodes and workers stop. The shares and an external database stay.",
      "Undo the change. If the cluster is meant to go, wait until it has no jobs, then waive this change.",
    ),
    needsProtection: true,
    fields: [
      on(["spec.populateJail.overwrite"], ERASES_JAIL, isTurnedOn),
      on(["spec.maintenance"], ERASES_JAIL, (_, next) => next === "downscaleAndOverwritePopulateJail"),
      on(
        ["spec.maintenance"],
        interrupts(
          "The whole Slurm cluster scales to zero.",
          "Warn the users, and wait until no job runs. Then waive this change.",
        ),
        scalesDown,
      ),
      on(
        ["spec.volumeSources.jail"],
        losesData("The new jail volume is erased and populated. Users and installed software stay on the old one."),
      ),
      on(
        ["spec.slurmNodes.controller.volumes.spool"],
        losesData(
          "The controller starts with an empty job queue.",
          "Wait until the queue is empty, then waive this change.",
        ),
      ),
      on(
        [`${ACCOUNTING}.slurmdbdConfig.purgeJobAfter`],
        losesData(
          "slurmdbd purges the records of jobs older than the new limit.",
          "If the analytics database has those jobs, waive this change.",
        ),
        purgesSooner,
      ),
      on(["spec.slurmNodes.*.*.image"], refused("Slurm cannot read the state of a newer version."), downgradesSlurm),
      on(
        ["spec.populateJail.image"],
        refused(
          "The jail is populated only once, so a new image is ignored.",
          "If the image is meant for the next time that the jail is populated, waive this change.",
        ),
        changesImage,
      ),
      on(
        below(LOGIN, ["sshdServiceLoadBalancerSourceRanges", "sshdServiceLoadBalancerIP"]),
        refused(
          "Soperator ignores changes to this field.",
          "Waive this change, deploy it, and then delete the login Service, so that Soperator recreates it.",
        ),
      ),
      on(
        [`${LOGIN}.sshdServiceAnnotations`],
        refused(
          "Soperator never removes an annotation from the login Service.",
          "Remove it with kubectl, then waive this change.",
        ),
        isRemoved,
      ),
      on(
        [`${LOGIN}.sshdServiceAnnotations`],
        interrupts(
          "Login gets another address, which ends every session.",
          "Tell the users the new address, then waive this change.",
        ),
        configuresLoadBalancer,
      ),
      on(
        [`${LOGIN}.sshRootPublicKeys`],
        interrupts("Root can no longer log in with a key that is removed. The login nodes restart too.", WARN_USERS),
        losesKeys,
      ),
      on(
        [`${LOGIN}.sssdConfSecretRefName`],
        interrupts("The directory's users can no longer log in. The login nodes restart too.", WARN_USERS),
        isRemoved,
      ),
      on(
        [`${LOGIN}.volumes.jailSubMounts.*`],
        interrupts("Users lose the files under this mount. The login nodes restart too.", WARN_USERS),
        isRemovedWhole,
      ),
      on(
        below(LOGIN, ["sshd", "munge", "volumes", "customInitContainers", "priorityClass", ...SSSD_FIELDS]),
        RESTARTS_LOGIN,
      ),
      on([`${LOGIN}.size`], interrupts("Sessions on the removed login nodes end.", WARN_USERS), scalesIn),
      on(["spec.k8sNodeFilters", `${LOGIN}.sshRootPublicKeys`], RESTARTS_LOGIN),
      on(
        [`${ACCOUNTING}.externalDB.host`],
        interrupts(
          "slurmdbd moves to another database, and has only the history that is there. The login nodes restart too.",
          "Check that the history has been copied or restored there, then waive this change.",
        ),
      ),
      on(
        [`${ACCOUNTING}.enabled`],
        interrupts("slurmdbd stops, and jobs are no longer recorded.", WAIVE_IF_UNUSED),
        isTurnedOff,
      ),
      // Soperator restarts the login nodes for any change of slurmdbd.conf. The checksum covers its password.
      on(below(ACCOUNTING, ["slurmdbdConfig", "externalDB", "slurmdbd.customEnv.SETTINGS_CHECKSUM"]), RESTARTS_LOGIN),
      on(
        ["spec.slurmConfig.topologyPlugin", "spec.cgroupVersion"],
        endsJobs("Every worker restarts, which ends its jobs.", "all-node-sets"),
      ),
      on(
        [PARTITION],
        endsJobs("Jobs in the removed partition are cancelled, including those that still wait.", "node-set"),
        isRemovedWhole,
      ),
      on(
        [`${PARTITION}.nodeSetRefs`],
        endsJobs("Jobs in this partition lose the nodes that are removed from it.", "node-set"),
        losesAnEntry,
      ),
      on(
        [`${PARTITION}.config`],
        interrupts("The partition turns away jobs that it accepts today.", WAIVE_IF_INTENDED),
        closesPartition,
      ),
      on(
        ["spec.customSlurmConfig"],
        interrupts("A license loses seats. Jobs that ask for more than are left are turned away.", WAIVE_IF_INTENDED),
        losesSeats,
      ),
      on(below("spec.slurmNodes", ["controller", "accounting", "rest", "exporter"]), RESTARTS_DAEMON),
      on(["spec.sConfigController"], RESTARTS_DAEMON),
      on(
        [PARTITION, ...below("spec", ["slurmConfig", "customSlurmConfig", "healthCheckConfig", "plugStackConfig"])],
        safe("Slurm reads its new configuration. Running jobs continue."),
      ),
      on(
        ["spec.volumeSources.*"],
        safe("Only the pods that mount it are affected, and they are listed separately."),
        (old, next) => isRecord(old ?? next),
      ),
      on(["spec.volumeSources"], RESTARTS_LOGIN),
      on([`${LOGIN}.size`], safe("Login nodes are added.")),
      on(["spec.populateJail", "spec.maintenance", `${LOGIN}.sshdServiceAnnotations`], IN_PLACE),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  NodeSet: {
    token: "kubernetes:slurm.nebius.ai/v1alpha1:NodeSet",
    onDelete: endsJobs("The node set's workers stop, which ends their jobs.", "node-set"),
    fields: [
      on(
        ["spec.replicas"],
        endsJobs("The highest-numbered workers stop, even if they are running jobs.", "node-set"),
        scalesIn,
      ),
      on(
        ["spec.ephemeralNodes"],
        endsJobs("Soperator stops all workers above the node set's minimum.", "node-set"),
        isTurnedOn,
      ),
      on(["spec.initialNumberEphemeralNodes"], safe("The keep-nodes Job applies the new minimum.")),
      on(
        ["spec.nodeConfig.static"],
        endsJobs("Slurm ends the jobs on a node whose CPU topology changes.", "node-set"),
        changesCpuTopology,
      ),
      on(
        ["spec.slurmd.resources.*", "spec.slurmd.volumes.sharedMemorySize"],
        safe("The quantity is the same, in another spelling."),
        isSameQuantity,
      ),
      on(["spec.slurmd.image.tag"], refused("Slurm cannot be downgraded."), downgradesSlurm),
      on(
        below("spec", [
          ...SSSD_FIELDS,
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
          "nodeConfig.dynamic",
        ]),
        endsJobs("Every worker of the node set restarts, which ends its jobs.", "node-set"),
      ),
      on(below("spec", ["replicas", "ephemeralNodes", "nodeConfig"]), safe("The workers that run today keep running.")),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  NodeConfigurator: {
    token: "kubernetes:slurm.nebius.ai/v1alpha1:NodeConfigurator",
    onDelete: safe("Workers keep running, and nodes keep their settings. New nodes are no longer configured."),
    otherFields: UNKNOWN_FIELD,
  },
  ActiveCheck: {
    token: "kubernetes:slurm.nebius.ai/v1alpha1:ActiveCheck",
    onDelete: safe("The check no longer runs. Workers keep running."),
    otherFields: UNKNOWN_FIELD,
  },
  JailedConfig: {
    token: "kubernetes:slurm.nebius.ai/v1alpha1:JailedConfig",
    onDelete: safe("Its files stay in the jail, and no longer follow the ConfigMap."),
    otherFields: UNKNOWN_FIELD,
  },
  JailedConfigPatch: {
    token: "kubernetes:slurm.nebius.ai/v1alpha1:JailedConfigPatch",
    onDelete: safe("Its files stay in the jail until the JailedConfig's owner writes its own."),
    otherFields: UNKNOWN_FIELD,
    internal: true,
  },
} as const satisfies Rows;
