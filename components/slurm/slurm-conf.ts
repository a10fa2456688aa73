import { nodeCounts } from "../catalog/node-groups";
import { findKey, SLURM_CONF_KEYS } from "../catalog/slurm-conf";
import { SOPERATOR } from "../catalog/soperator";
import { checksum } from "../util/checksum";
import { sortedEntries } from "../util/collections";
import { errorIf, rangeErrors, type ValidationError } from "../validation/errors";
import type { SlurmClusterArgs, SlurmSettings } from "./args";
import { scriptPath } from "./cluster-files";
import { assignments, extraSettingErrors, type KeyRules } from "./extra-settings";
import { partitionSpecs } from "./partitions";
import type { SlurmConf } from "./resource-types";

const DEFAULT_IDLE_MINUTES = 10;
const HEALTH_CHECK_SECONDS = 120;
/** With Soperator's eight hours, 20,000 jobs in that time fill the controller, which then accepts no more. */
const FINISHED_JOB_SECONDS = 1800;

/** Soperator enforces no account. */
const FAIR_SHARE = { AccountingStorageEnforce: "associations,limits", PriorityType: "priority/multifactor" };

const KEY_RULES: KeyRules = {
  known: SLURM_CONF_KEYS,
  taken: [
    [/^(Prolog|Epilog)$/, "Give the script itself, as slurm.prolog or slurm.epilog."],
    [/^Suspend(Time|ExcNodes)$/, "Set slurm.idleMinutes, or a node set's minNodes."],
    [/^(NodeName|NodeSet|DownNodes|PartitionName)$/, "Use nodeSets and partitions."],
    [/Pass$/, "Every user can read slurm.conf, so no password may stand in it. Remove this."],
    [
      /^(Auth|Backup|Control|ClusterName|Cred|GresTypes|HealthCheckProgram|MaxNodeCount|Plug|SlurmUser|StateSaveLocation)|^AccountingStorage(Type|Host|Port)$|^(Resume|Suspend)Program$|^Slurm(ctl)?d(Addr|Host|Port|SpoolDir|User)$|^SlurmctldParameters$|^TopologyPlugin$/,
      "The cluster depends on the value that Soperator or the platform gives this. Remove it.",
    ],
  ],
};

/** What the cluster adds to Soperator's slurm.conf. */
export function slurmConf(args: SlurmClusterArgs): SlurmConf {
  return { ...structuredSettings(args), customSlurmConfig: [configurationMark(args), ...customLines(args)].join("\n") };
}

/** A comment that changes with all that the SlurmCluster puts into slurm.conf, so that a Job can wait for it. */
export function configurationMark(args: SlurmClusterArgs): string {
  return `# Configuration ${checksum([structuredSettings(args), customLines(args), partitionSpecs(args)])}`;
}

/** Soperator weighs no share. Age has a tenth of the weight, so that no job waits for ever. */
export function priorityWeights(args: SlurmClusterArgs): Record<string, number> {
  return hasAccounts(args) ? { priorityWeightFairshare: 10_000, priorityWeightAge: 1000 } : {};
}

function hasAccounts({ accounts }: SlurmClusterArgs): boolean {
  return sortedEntries(accounts).length > 0;
}

function hasScalingSet({ nodeSets }: SlurmClusterArgs): boolean {
  return Object.values(nodeSets).some((set) => nodeCounts(set).scales);
}

function structuredSettings(args: SlurmClusterArgs): Omit<SlurmConf, "customSlurmConfig"> {
  const { idleMinutes = DEFAULT_IDLE_MINUTES, prolog } = args;
  const hook = scriptPath("run-hook.sh");
  return {
    slurmConfig: {
      suspendTime: hasScalingSet(args) ? idleMinutes * 60 : undefined,
      prolog: prolog && hook,
      // It also cleans up after jobs.
      epilog: hook,
      minJobAge: FINISHED_JOB_SECONDS,
    },
    plugStackConfig: { pyxis: { importerPath: scriptPath("import-image.sh") } },
    healthCheckConfig: {
      healthCheckInterval: HEALTH_CHECK_SECONDS,
      healthCheckProgram: scriptPath("health-check.sh"),
      healthCheckNodeState: [{ state: "ANY" }],
    },
  };
}

/** Slurm logs an error for a key that it reads twice, so the user's settings take the place of ours. */
function customLines(args: SlurmClusterArgs): string[] {
  const ours = {
    ...alwaysOnNodes(args),
    // Otherwise the pod of a node that never came stays, and starts a VM whenever one is to be had. keep-nodes.sh then resumes the node.
    ...(hasScalingSet(args) && { ResumeFailProgram: SOPERATOR.suspendProgram }),
    ...(hasAccounts(args) && FAIR_SHARE),
  };
  const theirKeys = Object.keys(args.settings ?? {});
  const kept = Object.entries(ours).filter(([key]) => findKey(theirKeys, key) === undefined);
  return [...assignments(Object.fromEntries(kept)), ...assignments(args.settings)];
}

/** Soperator's own list has only the fixed sets. This one is read later, and replaces it. */
function alwaysOnNodes({ nodeSets }: SlurmClusterArgs): Record<string, string> {
  const sets = sortedEntries(nodeSets)
    .map(([name, set]) => ({ name, ...nodeCounts(set) }))
    .filter(({ min }) => min > 0);
  if (!sets.some(({ scales }) => scales)) return {};
  return { SuspendExcNodes: sets.map(({ name, min }) => `${name}-[0-${min - 1}]`).join() };
}

export function slurmConfErrors(slurm: SlurmSettings): ValidationError[] {
  const notScript = 'Give the text of a script, with "#!" and its interpreter on the first line, and Unix line ends.';
  return [
    ...rangeErrors(["idleMinutes"], slurm.idleMinutes, { min: 1, max: 43_200 }, "minutes"),
    ...(["prolog", "epilog"] as const).flatMap((key) =>
      errorIf(slurm[key] !== undefined && !/^#! *\/[^\r\n]+(\n|$)/.test(slurm[key]), [key], slurm[key], notScript),
    ),
    ...(slurm.existingQos ?? []).flatMap((name, index) =>
      errorIf(!/^[\w.-]+$/.test(name), ["existingQos", index], name, "Give the name of one QOS, as sacctmgr lists it."),
    ),
    ...extraSettingErrors(slurm.settings, KEY_RULES),
  ];
}
