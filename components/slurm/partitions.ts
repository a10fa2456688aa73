import { sizeOf } from "../catalog/hardware";
import { NAME_LIMITS } from "../catalog/names";
import { findKey, PARTITION_KEYS, PARTITION_QOS_KEYS, undefinedQos } from "../catalog/slurm-conf";
import { SOPERATOR } from "../catalog/soperator";
import { mapValues, own, required, sortedEntries, sortedUnique } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { countErrors, errorIf, invalid, rangeErrors, type ValidationError } from "../validation/errors";
import { nameErrors } from "../validation/names";
import { suggest } from "../validation/suggest";
import type { Warning } from "../validation/warnings";
import type { PartitionArgs, WorkerSettings } from "./args";
import { assignments, extraSettingErrors, type KeyRules } from "./extra-settings";
import { workerContainer } from "./sizing";
import type { UsersAndAccountsArgs } from "./users/args";

export interface Layout extends UsersAndAccountsArgs {
  readonly nodeSets: Readonly<Record<string, WorkerSettings>>;
  readonly partitions?: Readonly<Record<string, PartitionArgs>>;
}

export interface PartitionSpec {
  name: string;
  nodeSetRefs: string[];
  /** The rest of the partition's line in slurm.conf. */
  config: string;
}

/** The default partition of a cluster that declares none. */
export const SPANNING_PARTITION = "all";
/** In slurm.conf this name sets defaults for the lines after it. */
export const SLURM_DEFAULTS_KEYWORD = "default";

const MAX_PARTITIONS = 200;
/** Any of Slurm's forms but zero, which it reads as no limit. */
const TIME_LIMIT = /^(?![0:-]+$)(?:(?:\d{1,4}-)?\d{1,6}(?::\d{1,2}){0,2}|infinite|unlimited)$/i;

/** A new VM builds its GPU and InfiniBand drivers first, for which Soperator's half hour may be too short. */
const DRIVER_RESUME_SECONDS = 3600;

const KEY_RULES: KeyRules = {
  known: PARTITION_KEYS,
  taken: [
    [/^Nodes$/, "Use nodeSets."],
    [/^(Default|MaxTime|DefaultTime|MaxNodes)$/, "Use default, maxTime, defaultTime or maxNodesPerJob."],
    [/^(Priority|PriorityTier|PreemptMode)$/, "Use priority and preemptible."],
  ],
};

export function partitionSpecs(layout: Layout): PartitionSpec[] {
  const partitions = effectivePartitions(layout);
  const [defaultName] = partitions.find(([, partition]) => partition.default) ?? impliedDefault(layout) ?? [];
  return partitions.map(([name, partition]) => {
    const ours = Object.entries(ownSettings({ ...partition, default: name === defaultName }, layout))
      .filter(([key, value]) => value !== undefined && !isReplaced(key, partition))
      .map(([key, value]) => `${key}=${String(value)}`);
    const config = [...ours, ...assignments(partition.settings)].join(" ");
    return { name, nodeSetRefs: sortedUnique(partition.nodeSets), config };
  });
}

function ownSettings(partition: PartitionArgs, layout: Layout): Record<string, string | number | undefined> {
  const sets = partition.nodeSets.map((set) => required(layout.nodeSets, set));
  const sizes = sets.map(sizeOf);
  const cpusPerGpu = sizes.filter(({ gpus }) => gpus > 0).map(({ vCpus, gpus }) => Math.floor(vCpus / gpus));
  return {
    Default: partition.default ? "YES" : "NO",
    MaxTime: (partition.maxTime ?? "INFINITE").toUpperCase(),
    DefaultTime: partition.defaultTime?.toUpperCase(),
    MaxNodes: partition.maxNodesPerJob,
    PriorityTier: partition.priority,
    // Soperator turns preemption on for the whole cluster.
    PreemptMode: partition.preemptible ? "REQUEUE" : "OFF",
    // Otherwise a job that asks for no memory takes its whole node.
    DefMemPerCPU: Math.min(
      ...sets.map((set) => Math.floor(workerContainer(set, layout).memoryMiB / sizeOf(set).vCpus)),
    ),
    // Soperator's default of 4 would leave most of a GPU node's CPUs and memory idle.
    DefCpuPerGPU: cpusPerGpu.length > 0 ? Math.min(...cpusPerGpu) : undefined,
    ResumeTimeout: sizes.some((size) => size.gpus + size.infinibandLinks > 0) ? DRIVER_RESUME_SECONDS : undefined,
    State: "UP",
  };
}

/** The user's settings replace ours, and any default for memory replaces any other. */
function isReplaced(key: string, { settings = {} }: PartitionArgs): boolean {
  const subject = (name: string): string => name.toLowerCase().replace(/^defmemper.*/, "memory");
  return Object.keys(settings).some((given) => subject(given) === subject(key));
}

function effectivePartitions({ nodeSets, partitions }: Layout): [string, PartitionArgs][] {
  const declared = sortedEntries(partitions);
  if (declared.length > 0) return declared;
  return sortedEntries<PartitionArgs>({
    ...mapValues(nodeSets, (_, name) => ({ nodeSets: [name] })),
    [SPANNING_PARTITION]: { nodeSets: Object.keys(nodeSets), default: true },
  });
}

/** The declared partition that is the default without saying so. */
function impliedDefault({ partitions }: Layout): [string, PartitionArgs] | undefined {
  const declared = sortedEntries(partitions);
  if (declared.some(([, partition]) => partition.default)) return undefined;
  return declared.find(([, partition]) => partition.default === undefined);
}

export function partitionErrors(layout: Layout, existingQos: readonly string[] = []): ValidationError[] {
  const declared = sortedEntries(layout.partitions);
  const [firstDefault, ...otherDefaults] = declared
    .filter(([, { default: isDefault }]) => isDefault)
    .map(([name]) => name);
  const hasNoDefault = declared.length > 0 && declared.every(([, partition]) => partition.default === false);
  return prefixPaths(
    ["partitions"],
    [
      ...countErrors([], declared.length, MAX_PARTITIONS, "use accounts to tell teams apart"),
      ...declared.flatMap(([name, partition]) =>
        prefixPaths([name], [...singlePartitionErrors(name, partition, layout), ...qosErrors(partition, existingQos)]),
      ),
      ...otherDefaults.map((name) =>
        invalid([name, "default"], true, `"${firstDefault ?? ""}" is the default too. Keep one.`),
      ),
      ...errorIf(hasNoDefault, [], undefined, "Every partition declines to be the default. Set default: true on one."),
    ],
  );
}

function singlePartitionErrors(name: string, partition: PartitionArgs, layout: Layout): ValidationError[] {
  const { nodeSets, maxTime, defaultTime } = partition;
  const isLonger = minutesOf(defaultTime) > minutesOf(maxTime);
  const notTime = 'This is not a Slurm time. Write minutes, "hours:minutes:seconds" or "days-hours:minutes:seconds".';
  return [
    ...nameErrors([], name, NAME_LIMITS.partition, [SLURM_DEFAULTS_KEYWORD]),
    ...errorIf(nodeSets.length === 0, ["nodeSets"], nodeSets, "Name at least one node set."),
    ...[...nodeSets.entries()]
      .filter(([, set]) => !own(layout.nodeSets, set))
      .map(([index, set]) =>
        invalid(["nodeSets", index], set, `There is no such node set. ${suggest(set, Object.keys(layout.nodeSets))}`),
      ),
    ...sortedEntries({ maxTime, defaultTime }).flatMap(([key, time]) =>
      errorIf(time !== undefined && !TIME_LIMIT.test(time), [key], time, notTime),
    ),
    ...errorIf(isLonger, ["defaultTime"], defaultTime, "This is above maxTime. Lower it, or raise that."),
    ...rangeErrors(["maxNodesPerJob"], partition.maxNodesPerJob, { min: 1, max: SOPERATOR.maxNodes }, "nodes"),
    ...rangeErrors(["priority"], partition.priority, { min: 0, max: 65_533 }, "as the tier"),
    ...extraSettingErrors(partition.settings, KEY_RULES),
  ];
}

function qosErrors({ settings }: PartitionArgs, existingQos: readonly string[]): ValidationError[] {
  return sortedEntries(settings).flatMap(([typed, value]) => {
    const key = findKey(PARTITION_QOS_KEYS, typed);
    const missing = key === undefined ? [] : undefinedQos(key, value, existingQos);
    const message = `slurm.existingQos does not list "${missing.join('" or "')}". The controller does not start with a QOS that the database lacks, so list it there once it exists. sacctmgr creates one.`;
    return errorIf(missing.length > 0, ["settings", typed], value, message);
  });
}

/** NaN for what is not a time. With days the first figure after them is hours; without, only the first of three is. */
function minutesOf(time: string | undefined): number {
  if (time === undefined || !TIME_LIMIT.test(time)) return NaN;
  if (!/\d/.test(time)) return Infinity;
  const [clock = "", days] = time.split("-").reverse();
  const figures = clock.split(":").map(Number);
  const [hours = 0, minutes = 0, seconds = 0] = days === undefined && figures.length < 3 ? [0, ...figures] : figures;
  return (Number(days ?? 0) * 24 + hours) * 60 + minutes + seconds / 60;
}

export function partitionWarnings(layout: Layout): Warning[] {
  const partitions = effectivePartitions(layout);
  const served = new Set(partitions.flatMap(([, { nodeSets }]) => nodeSets));
  const warnings = sortedEntries(layout.nodeSets)
    .filter(([name]) => !served.has(name))
    .map(([name]) => ({
      rule: "node-set-in-no-partition",
      path: ["nodeSets", name],
      message: "No partition names this node set, so no job can run on it. Add it to one.",
    }));
  const [implied] = impliedDefault(layout) ?? [];
  if (implied === undefined || partitions.length === 1) return warnings;
  const message =
    "No partition is marked as the default, so this one is, being first by name. Set default: true on one.";
  return [...warnings, { rule: "implied-default-partition", path: ["partitions", implied], message }];
}
