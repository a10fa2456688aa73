import { NAME_LIMITS } from "../../catalog/names";
import { findKey, minutesNotHours, PARTITION_KEYS, PARTITION_QOS_KEYS, undefinedQos } from "../../catalog/slurm-conf";
import { SOPERATOR } from "../../catalog/soperator";
import { own, sortedEntries } from "../../util/collections";
import { prefixPaths } from "../../util/paths";
import { countErrors, errorIf, invalid, rangeErrors, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import { suggest } from "../../util/suggest";
import { warningIf, type Warning } from "../../validation/warnings";
import type { PartitionArgs } from "../args";
import { findSetting } from "../find-setting";
import { qosMaxTime, qosOfPartition } from "../limits/settings";
import { effectivePartitions, impliedDefault, SLURM_DEFAULTS_KEYWORD, type PartitionLayout } from "../partition-specs";
import { extraSettingErrors, type KeyRules } from "./extra-settings";
import { qosReferenceErrors } from "./limits";
import { isLonger, timeLimitErrors, timeWarnings } from "./times";

const MAX_PARTITIONS = 200;

const KEY_RULES: KeyRules = {
  known: PARTITION_KEYS,
  reserved: [
    [/^Nodes$/, "Use nodeSets instead."],
    [/^(Default|MaxTime|DefaultTime|MaxNodes)$/, "Use default, maxTime, defaultTime or maxNodesPerJob instead."],
    [/^(Priority|PriorityTier|PreemptMode)$/, "Use priority and preemptible instead."],
  ],
};

export function partitionErrors(layout: PartitionLayout, knownQos: readonly string[] = []): ValidationError[] {
  const declared = sortedEntries(layout.partitions);
  return prefixPaths(
    ["partitions"],
    [
      ...countErrors([], declared.length, MAX_PARTITIONS, "use accounts to separate teams"),
      ...declared.flatMap(([name, partition]) =>
        prefixPaths([name], [...singlePartitionErrors(name, partition, layout), ...qosErrors(partition, knownQos)]),
      ),
      ...defaultPartitionErrors(declared),
    ],
  );
}

function defaultPartitionErrors(declared: readonly [string, PartitionArgs][]): ValidationError[] {
  const [first = "", ...others] = declared.filter(([, partition]) => partition.default).map(([name]) => name);
  const hasNone = declared.length > 0 && declared.every(([, partition]) => partition.default === false);
  return [
    ...others.map((name) => invalid([name, "default"], true, `The partition "${first}" is the default too. Keep one.`)),
    ...errorIf(hasNone, [], undefined, "Every partition has default: false. Set default: true on one."),
  ];
}

function singlePartitionErrors(name: string, partition: PartitionArgs, layout: PartitionLayout): ValidationError[] {
  const { nodeSets, maxTime, defaultTime } = partition;
  const exceedsMaxTime = isLonger(defaultTime, maxTime);
  const qosTime = qosMaxTime(qosOfPartition(partition), layout);
  const exceedsQos =
    "This exceeds the maxTime of the partition's QOS, which would reject each job that asks for no time.";
  const fix = minutesNotHours(maxTime) ?? "Lower it, or raise maxTime.";
  return [
    ...nameErrors([], name, NAME_LIMITS.partition, [SLURM_DEFAULTS_KEYWORD]),
    ...errorIf(nodeSets.length === 0, ["nodeSets"], nodeSets, "Expected at least one node set."),
    ...[...nodeSets.entries()]
      .filter(([, set]) => !own(layout.nodeSets, set))
      .map(([index, set]) =>
        invalid(["nodeSets", index], set, `There is no such node set. ${suggest(set, Object.keys(layout.nodeSets))}`),
      ),
    ...timeLimitErrors(["defaultTime"], defaultTime),
    ...timeLimitErrors(["maxTime"], maxTime),
    ...errorIf(exceedsMaxTime, ["defaultTime"], defaultTime, `This exceeds maxTime. ${fix}`),
    ...errorIf(isLonger(defaultTime, qosTime), ["defaultTime"], defaultTime, exceedsQos),
    ...rangeErrors(["maxNodesPerJob"], partition.maxNodesPerJob, { min: 1, max: SOPERATOR.maxNodes }, "nodes"),
    ...rangeErrors(["priority"], partition.priority, { min: 0, max: 65_533 }, "as the priority tier"),
    ...extraSettingErrors(partition.settings, KEY_RULES),
    ...topologyErrors(partition),
  ];
}

function topologyErrors({ settings }: PartitionArgs): ValidationError[] {
  const otherTopology =
    'The cluster has one topology, "default". The controller does not start with another name here.';
  return sortedEntries(settings).flatMap(([key, value]) =>
    errorIf(key.toLowerCase() === "topology" && value !== "default", ["settings", key], value, otherTopology),
  );
}

function qosErrors({ qos, settings }: PartitionArgs, knownQos: readonly string[]): ValidationError[] {
  const isSetTwice = qos !== undefined && findSetting({ settings }, "QOS") !== undefined;
  return [
    ...(qos === undefined ? [] : qosReferenceErrors(["qos"], qos, undefinedQos("QOS", qos, knownQos), knownQos)),
    ...errorIf(isSetTwice, ["qos"], qos, "The partition's settings have a QOS too. Keep one."),
    ...sortedEntries(settings).flatMap(([typed, value]) => {
      const key = findKey(PARTITION_QOS_KEYS, typed);
      const missing = key === undefined ? [] : undefinedQos(key, value, knownQos);
      return qosReferenceErrors(["settings", typed], value, missing, knownQos);
    }),
  ];
}

export function partitionWarnings(layout: PartitionLayout): Warning[] {
  return [
    ...layoutWarnings(layout),
    ...sortedEntries(layout.partitions).flatMap(([name, { maxTime, defaultTime }]) =>
      prefixPaths(
        ["partitions", name],
        [...timeWarnings(["maxTime"], maxTime), ...timeWarnings(["defaultTime"], defaultTime)],
      ),
    ),
  ];
}

function layoutWarnings(layout: PartitionLayout): Warning[] {
  const partitions = effectivePartitions(layout);
  const inPartition = new Set(partitions.flatMap(([, { nodeSets }]) => nodeSets));
  const unused = "No partition includes this node set, so no job can run on it. Add it to a partition.";
  const warnings = sortedEntries(layout.nodeSets).flatMap(([name]) =>
    warningIf(!inPartition.has(name), "node-set-in-no-partition", ["nodeSets", name], unused),
  );
  const implied = impliedDefault(layout);
  if (implied === undefined || partitions.length === 1) return warnings;
  const message =
    "No partition has default: true, so this one is the default because its name sorts first. " +
    "Set default: true on one.";
  return [...warnings, { rule: "implied-default-partition", path: ["partitions", implied], message }];
}
