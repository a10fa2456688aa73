// The custom resources of Soperator.
import { isDeepStrictEqual } from "node:util";
import { parseImage } from "../../../util/versions";
import { isDowngrade, slurmVersionIn } from "../../slurm-versions";
import { SOPERATOR } from "../../soperator";
import { isRemoved, losesAnEntry, shrinks } from "../conditions";
import { below, endsJobs, interrupts, losesData, on, refused, safe, WARN_USERS } from "../consequences";
import type { Condition, Rows } from "../row";

const LOGIN = "spec.slurmNodes.login";
const ACCOUNTING = "spec.slurmNodes.accounting";
const SSSD_FIELDS = ["sssd", "sssdConfSecretRefName", "sssdLdapCAConfigMapRefName"];

const ERASES_JAIL = losesData("Every file in the jail that is not part of its image is erased.");
const RESTARTS_LOGIN = interrupts("The login nodes restart, which ends every session and interactive job.", WARN_USERS);

const isTurnedOn: Condition = (_, next) => next === true;
const scalesDown: Condition = (_, next) => String(next).startsWith("downscale");
const downgradesSlurm: Condition = (old, next) => isDowngrade(slurmVersionIn(old), slurmVersionIn(next));
/** The same image from a mirror is no change. */
const changesImage: Condition = (old, next) => !isDeepStrictEqual(parseImage(String(old)), parseImage(String(next)));

const cpuTopologyIn = (nodeLine: unknown): string =>
  String(String(nodeLine).match(/\b(Sockets|Cores|Threads)Per\w+=\d+/gi));
const changesCpuTopology: Condition = (old, next) => cpuTopologyIn(old) !== cpuTopologyIn(next);

const months = (setting: unknown): number => (typeof setting === "string" ? parseInt(setting) : SOPERATOR.purgeMonths);
const purgesSooner: Condition = (old, next) => months(next) < months(old);

export const SLURM_TYPES = {
  SlurmCluster: {
    token: "kubernetes:slurm.nebius.ai/v1:SlurmCluster",
    onDelete: interrupts("The controller, login nodes and workers stop. The shares and an external database stay."),
    needsProtection: true,
    fields: [
      on(["spec.populateJail.overwrite"], ERASES_JAIL, isTurnedOn),
      on(["spec.maintenance"], ERASES_JAIL, (_, next) => next === "downscaleAndOverwritePopulateJail"),
      on(["spec.maintenance"], interrupts("The whole Slurm cluster scales to zero."), scalesDown),
      on(
        ["spec.volumeSources.jail"],
        losesData("The new jail volume is erased and populated. Users and installed software stay on the old one."),
      ),
      on(["spec.slurmNodes.controller.volumes.spool"], losesData("The controller starts with an empty job queue.")),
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
          "Delete the login Service, so that Soperator recreates it.",
        ),
      ),
      on(
        [`${LOGIN}.sshdServiceAnnotations`],
        refused("Soperator never removes an annotation from the login Service.", "Remove it with kubectl."),
        isRemoved,
      ),
      on(
        below(LOGIN, ["sshd", "munge", "volumes", "customInitContainers", "priorityClass", ...SSSD_FIELDS]),
        RESTARTS_LOGIN,
      ),
      on([`${LOGIN}.size`], interrupts("Sessions on the removed login nodes end.", WARN_USERS), shrinks),
      on(["spec.k8sNodeFilters", `${LOGIN}.sshRootPublicKeys`], RESTARTS_LOGIN),
      // Soperator restarts the login nodes for any change of slurmdbd.conf. The checksum covers its password.
      on(below(ACCOUNTING, ["slurmdbdConfig", "externalDB", "slurmdbd.customEnv.SETTINGS_CHECKSUM"]), RESTARTS_LOGIN),
      on(
        ["spec.slurmConfig.topologyPlugin", "spec.cgroupVersion"],
        endsJobs("Every worker restarts, which ends its jobs.", "all-node-sets"),
      ),
      on(
        ["spec.partitionConfiguration.partitions.*"],
        interrupts("Jobs in the removed partition are cancelled.", "Wait until the partition has no jobs."),
        isRemoved,
      ),
      on(
        ["spec.partitionConfiguration.partitions.*.nodeSetRefs"],
        interrupts("Jobs in this partition lose the nodes that are removed from it."),
        losesAnEntry,
      ),
      on(
        below("spec.slurmNodes", ["controller", "accounting", "rest"]),
        safe("The daemon restarts. Running jobs continue."),
      ),
    ],
  },
  NodeSet: {
    token: "kubernetes:slurm.nebius.ai/v1alpha1:NodeSet",
    onDelete: endsJobs("The node set's workers stop, which ends their jobs.", "node-set"),
    fields: [
      on(
        ["spec.replicas"],
        endsJobs("The highest-numbered workers stop, even if they are running jobs.", "node-set"),
        shrinks,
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
        ]),
        endsJobs("Every worker of the node set restarts, which ends its jobs.", "node-set"),
      ),
    ],
  },
  NodeConfigurator: {
    token: "kubernetes:slurm.nebius.ai/v1alpha1:NodeConfigurator",
    onDelete: safe("Workers keep running, and nodes keep their settings. New nodes are no longer configured."),
  },
} as const satisfies Rows;
