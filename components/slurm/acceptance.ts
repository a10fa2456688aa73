// The Jobs that make a deployment fail unless the cluster works.
import * as pulumi from "@pulumi/pulumi";
import { SOPERATOR } from "../catalog/soperator";
import { runOnce } from "../common/jobs";
import type { Options } from "../common/options";
import { sizeOf } from "../sizing/hardware";
import { nodeCounts } from "../sizing/node-groups";
import { sortedEntries } from "../util/collections";
import { asAdmin } from "./admin-job";
import type { SlurmClusterArgs, WorkerSettings } from "./args";
import { slurmImages } from "./images";
import { shareMounts } from "./jail-mounts";
import { loginRevision } from "./login";
import { nodeConfig } from "./node-config";
import { workerRevision } from "./node-set-manifest";
import type { SssdReferences } from "./resource-types";
import { loginReplicas, workerContainer } from "./sizing";
import { configurationMark } from "./slurm-conf";
import { softwareRecords } from "./software/records";
import { userAndAccountRecords } from "./users/records";

/** The scripts wait and retry by themselves, so their first failure is final. */
const RETRIES = 0;
/** Longer than the timeouts of a script's first attempt together, which fail with a more helpful message. */
const DEADLINE_MINUTES = { controller: 70, acceptance: 240 };
/** How long to wait for new workers. A VM with GPUs or InfiniBand builds its drivers first. */
const WORKER_MINUTES = { plain: 30, withDrivers: 90 };
/** The capabilities that are needed to check the jail as an ordinary user. */
const AS_USER = ["SETGID", "SETUID", "SYS_CHROOT"];

/**
 * Waits until the controller runs this configuration. The Jobs that need the controller depend on this one, so that
 * they do not use up their retries.
 */
export function awaitController(name: string, args: SlurmClusterArgs, options: Options): pulumi.Resource {
  const task = {
    name: "await-controller",
    command: ["await-controller.sh"],
    variables: expectedConfiguration(args),
    capabilities: AS_USER,
    input: null,
    deadlineMinutes: DEADLINE_MINUTES.controller,
  };
  return runOnce(`${name}-${task.name}`, asAdmin(task, args), options, RETRIES);
}

/** Runs a job as an ordinary user, whenever Slurm's configuration, pods, scripts, software or accounts change. */
export function proveCluster(
  name: string,
  args: SlurmClusterArgs,
  sssd: SssdReferences | undefined,
  options: Options,
): pulumi.Resource {
  const shares = shareMounts(args).filter(({ mount }) => !mount.readOnly);
  const task = {
    name: "acceptance",
    command: ["acceptance.sh", ...shares.map(({ mount }) => mount.mountPath)],
    variables: {
      ...expectedConfiguration(args),
      ...expectedPods(args, sssd),
      RUN_TEST_JOB: String(args.testJob ?? true),
    },
    mounts: shares.map(({ mount, source }, index) => ({
      mount: { ...mount, mountPath: `/mnt/shares/${index}` },
      source,
    })),
    // During an upgrade, slurmd rejects a newer srun.
    releaseOf: "workers" as const,
    // The script also creates a directory for the user in each share, and removes it afterwards.
    capabilities: [...AS_USER, "CHOWN", "DAC_OVERRIDE", "FOWNER"],
    input: [
      slurmImages(args, "controller").slurmctld,
      args.prolog,
      args.epilog,
      ...(args.healthCheck === undefined ? [] : [{ healthCheck: args.healthCheck }]),
      userAndAccountRecords({ accounts: args.accounts, qos: args.qos }),
      ...Object.entries(softwareRecords(args.software)),
    ],
    deadlineMinutes: DEADLINE_MINUTES.acceptance,
  };
  return runOnce(`${name}-${task.name}`, asAdmin(task, args), options, RETRIES);
}

/** The environment variables of await-controller.sh. */
function expectedConfiguration(args: SlurmClusterArgs): Record<string, string> {
  const lines = sortedEntries(args.nodeSets).map(([name, set]) => {
    const { static: hardware, features } = nodeConfig(set);
    const { memoryMiB } = workerContainer(set, args);
    return `${name} ${nodeCounts(set).max} RealMemory=${memoryMiB} Feature=${features.join()} ${hardware}`;
  });
  return {
    CONFIGURATION_MARK: configurationMark(args),
    NODE_LINES: lines.join("\n"),
    JAIL_CACHE_SECONDS: String(SOPERATOR.maxJailCacheSeconds),
  };
}

/** The environment variables of await-nodes.sh. */
function expectedPods(args: SlurmClusterArgs, sssd: SssdReferences | undefined): Record<string, pulumi.Input<string>> {
  const sets = sortedEntries(args.nodeSets);
  const lines = sets.map(([name, set]) => {
    // Azure may have no spot capacity, which must not fail the deployment.
    const required = set.spot ? 0 : nodeCounts(set).min;
    return pulumi.interpolate`${name} ${required} ${sizeOf(set).gpus} ${workerRevision(set, args, sssd)}`;
  });
  const buildsDrivers = sets.some(([, set]) => sizeOf(set).gpus + sizeOf(set).infinibandLinks > 0);
  return {
    NODE_SETS: pulumi.all(lines).apply((resolved) => resolved.join("\n")),
    LOGIN_NODES: pulumi.interpolate`${loginReplicas(args.login ?? {})} ${loginRevision(args, sssd)}`,
    NODE_TO_WAKE: nodeToWake(args) ?? "",
    ...(hasOnlySleepingGpus(args.nodeSets) && { MAY_ALL_SLEEP: "true" }),
    WAIT_MINUTES: String(buildsDrivers ? WORKER_MINUTES.withDrivers : WORKER_MINUTES.plain),
  };
}

/** Whether every node set has GPUs and is spot or has a minimum of 0, so that no node has to be up and the test may start none. */
export function hasOnlySleepingGpus(nodeSets: Readonly<Record<string, WorkerSettings>>): boolean {
  return Object.values(nodeSets).every(
    (set) => sizeOf(set).gpus > 0 && (set.spot === true || nodeCounts(set).min === 0),
  );
}

/**
 * The first node of the smallest autoscaling node set without GPUs. A drained or spot node set is chosen only if there
 * is no other.
 */
function nodeToWake({ nodeSets }: SlurmClusterArgs): string | undefined {
  const drawbacks = ({ drain, spot }: WorkerSettings): number => (drain ? 2 : 0) + (spot ? 1 : 0);
  const [name] =
    sortedEntries(nodeSets)
      .filter(([, set]) => nodeCounts(set).scales && sizeOf(set).gpus === 0)
      .sort(([, a], [, b]) => drawbacks(a) - drawbacks(b) || sizeOf(a).vCpus - sizeOf(b).vCpus)[0] ?? [];
  return name && `${name}-0`;
}
