import { BUILT_IN_QOS, enforcesLimits, findKey } from "../../catalog/slurm-conf";
import { sortedEntries, sortedUnique } from "../../util/collections";
import { prefixPaths, type Path } from "../../util/paths";
import { suggest } from "../../util/suggest";
import { countErrors, errorIf, invalid, rangeErrors, type ValidationError } from "../../validation/errors";
import { warningIf, type Warning } from "../../validation/warnings";
import type { SlurmSettings } from "../args";
import { findSetting } from "../find-setting";
import type { QosArgs } from "../limits/args";
import { limitSettings, partitionQos, qosMaxTime, qosOfPartition } from "../limits/settings";
import type { PartitionLayout } from "../partition-specs";
import { effectiveAccounts, hasImpliedAccount } from "../users/accounts";
import { overrideErrors, overrideWarnings } from "./limit-overrides";
import { isLonger, timeLimitErrors, timeWarnings } from "./times";
import { unixNameErrors } from "./users";

type Cluster = SlurmSettings & PartitionLayout;

export const LIMIT = { min: 0, max: 10_000_000 };
const MAX_QOS = 200;
const MAX_LICENSES = 200;

/** The names of the QOS that the accounting database will have, apart from the built-in one. */
export function knownQos({ qos = {}, existingQos = [] }: Cluster): string[] {
  return [...Object.keys(qos), ...existingQos];
}

export function qosReferenceErrors(
  path: Path,
  value: string,
  missing: readonly string[],
  known: readonly string[],
): ValidationError[] {
  const [first] = missing;
  if (first === undefined) return [];
  const message =
    `Neither qos nor existingQos lists "${missing.join('" or "')}", and Slurm refuses a QOS that the accounting ` +
    `database lacks. Declare it in qos. ${suggest(first, [BUILT_IN_QOS, ...known])}`;
  return [invalid(path, value, message)];
}

export function limitErrors(cluster: Cluster): ValidationError[] {
  const qos = sortedEntries(cluster.qos);
  const licenses = sortedEntries(cluster.licenses);
  const shutsOutDirectory = hasImpliedAccount(cluster) && cluster.sssd !== undefined;
  const needsAccounts =
    "Slurm enforces a QOS only if every job has an account, and the directory's users would have none. " +
    "Declare an account, and list their groups in its groups.";
  return [
    ...countErrors(["qos"], qos.length, MAX_QOS, "use accounts for the limits of a team"),
    ...qos.flatMap(([name, limits]) => prefixPaths(["qos", name], qosErrors(name, limits, cluster))),
    ...errorIf(shutsOutDirectory, ["qos"], undefined, needsAccounts),
    ...countErrors(["licenses"], licenses.length, MAX_LICENSES, "they share one line of slurm.conf"),
    ...licenses.flatMap(([name, seats]) => prefixPaths(["licenses", name], licenseErrors(name, seats))),
    ...overrideErrors(cluster),
  ];
}

function qosErrors(name: string, limits: QosArgs, { existingQos = [] }: Cluster): ValidationError[] {
  const isAlsoExisting = findKey(existingQos, name) !== undefined;
  return [
    ...unixNameErrors(name, ["all"]),
    ...errorIf(isAlsoExisting, [], name, "existingQos lists this QOS too. Remove it there, to manage it from here."),
    ...timeLimitErrors(["maxTime"], limits.maxTime),
    ...rangeErrors(["priority"], limits.priority, LIMIT, "as the priority"),
    ...rangeErrors(["maxJobsPerUser"], limits.maxJobsPerUser, LIMIT, "jobs"),
    ...rangeErrors(["maxCpusPerUser"], limits.maxCpusPerUser, LIMIT, "CPUs"),
    ...rangeErrors(["maxGpusPerUser"], limits.maxGpusPerUser, LIMIT, "GPUs"),
  ];
}

function licenseErrors(name: string, seats: number): ValidationError[] {
  const notLicense = "Expected up to 64 letters, digits, dots, hyphens and underscores, starting with a letter.";
  return [
    ...errorIf(!/^[a-z][\w.-]{0,63}$/i.test(name), [], name, notLicense),
    ...rangeErrors([], seats, { ...LIMIT, min: 1 }, "seats"),
  ];
}

export function limitWarnings(cluster: Cluster): Warning[] {
  const ofAccounts = Object.values(effectiveAccounts(cluster)).flatMap(({ qos = [] }) => qos);
  const used = [BUILT_IN_QOS, ...ofAccounts, ...partitionQos(cluster)];
  const unused = "No account or partition names this QOS, so it applies to no job. Add it to the qos of one.";
  return [
    ...sortedEntries(cluster.qos).flatMap(([name, { maxTime }]) => [
      ...warningIf(findKey(used, name) === undefined, "qos-unused", ["qos", name], unused),
      ...timeWarnings(["qos", name, "maxTime"], maxTime),
    ]),
    ...unenforcedWarnings(cluster),
    ...defaultTimeWarnings(cluster),
    ...overrideWarnings(cluster),
  ];
}

function unenforcedWarnings(cluster: Cluster): Warning[] {
  const enforced =
    findSetting(cluster, "AccountingStorageEnforce")?.value ?? limitSettings(cluster).AccountingStorageEnforce;
  const message =
    "Slurm does not enforce the limits of this partition's QOS. Declare accounts, or declare the QOS in qos.";
  return sortedEntries(cluster.partitions).flatMap(([name, partition]) => {
    const hasQos = qosOfPartition(partition) !== undefined;
    return warningIf(hasQos && !enforcesLimits(enforced), "qos-not-enforced", ["partitions", name], message);
  });
}

/** Slurm gives a job the partition's default time first, and only then holds it to its account's default QOS. */
function defaultTimeWarnings(cluster: Cluster): Warning[] {
  const defaults = Object.values(effectiveAccounts(cluster)).flatMap(
    ({ qos = [], parent }) => qos[0]?.toLowerCase() ?? (parent === undefined ? BUILT_IN_QOS : []),
  );
  return sortedEntries(cluster.partitions).flatMap(([name, partition]) => {
    if (qosMaxTime(qosOfPartition(partition), cluster) !== undefined) return [];
    const shorter = sortedUnique(defaults).filter((qos) => isLonger(partition.defaultTime, qosMaxTime(qos, cluster)));
    const message =
      `This exceeds the maxTime of the QOS "${shorter.join('" and "')}". In an account whose default QOS that is, ` +
      "Slurm rejects each job that asks for no time. Lower this, or remove it.";
    return warningIf(shorter.length > 0, "default-time-above-qos", ["partitions", name, "defaultTime"], message);
  });
}
