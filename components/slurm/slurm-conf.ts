import { nodeCounts } from "../catalog/node-groups";
import { findKey } from "../catalog/slurm-conf";
import { SOPERATOR } from "../catalog/soperator";
import { checksum } from "../util/checksum";
import { sortedEntries } from "../util/collections";
import type { SlurmClusterArgs } from "./args";
import { assignments } from "./assignments";
import { scriptPath } from "./cluster-files";
import { partitionSpecs } from "./partition-specs";
import type { SlurmConf } from "./resource-types";

const DEFAULT_IDLE_MINUTES = 10;
const HEALTH_CHECK_SECONDS = 120;
/** With Soperator's eight hours, 20,000 jobs in that time fill the controller, which then accepts no more. */
const FINISHED_JOB_SECONDS = 1800;

/** Soperator enforces no account. */
const FAIR_SHARE = { AccountingStorageEnforce: "associations,limits", PriorityType: "priority/multifactor" };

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
