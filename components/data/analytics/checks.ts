import { NAME_LIMITS } from "../../catalog/names";
import { SOPERATOR } from "../../catalog/soperator";
import { sortedEntries } from "../../util/collections";
import { prefixPaths, type Path } from "../../util/paths";
import { cidrErrors } from "../../validation/addresses";
import { errorIf, rangeErrors, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import { backupErrors, containerErrors } from "../backups";
import { databaseErrors } from "../database";
import { passwordVersionErrors } from "../passwords";
import { ownPlacementErrors } from "../placement";
import type { AnalyticsDatabaseArgs, ClickHouseSettings, InterServerSecretArgs, JobHistoryArgs } from "./args";
import { analyticsWorkloads, layoutOf } from "./layout";

const MIN_MEMORY_GIB = 2;

export function analyticsErrors(settings: ClickHouseSettings): ValidationError[] {
  const { shards, replicas } = layoutOf(settings);
  const { interServerSecret, restore } = settings;
  return [
    ...databaseErrors(settings, MIN_MEMORY_GIB, shards * replicas),
    ...rangeErrors(["shards"], shards, { min: 1, max: 16 }, "shards"),
    ...rangeErrors(["replicas"], replicas, { min: 1, max: 5 }, "replicas"),
    ...rangeErrors(["syncMinutes"], settings.syncMinutes, { min: 1, max: 60 }, "minutes"),
    ...(interServerSecret ? prefixPaths(["interServerSecret"], interServerSecretErrors(interServerSecret)) : []),
    ...backupErrors(settings),
    ...errorIf(
      restore !== undefined && !/^(latest|\d{8}T\d{6}Z)$/.test(restore.backup),
      ["restore", "backup"],
      restore?.backup,
      'Give "latest", or the name of a folder under "dated" in the container, such as 20260301T023000Z.',
    ),
    ...passwordVersionErrors({ ...settings.passwordVersions }),
  ];
}

function interServerSecretErrors(source: InterServerSecretArgs): ValidationError[] {
  const { auto = false, from } = source;
  if (!from) return errorIf(!auto, [], source, "Give auto: true or from, or leave this out to have one generated.");
  return [
    ...errorIf(auto, ["auto"], auto, "The operator would ignore this beside from. Remove one."),
    ...errorIf(
      !/^[a-z\d]([a-z\d.-]{0,251}[a-z\d])?$/.test(from.name),
      ["from", "name"],
      from.name,
      "Give a Secret's name.",
    ),
    ...errorIf(!/^[\w.-]{1,253}$/.test(from.key), ["from", "key"], from.key, "Give one of the Secret's keys."),
  ];
}

export function priceErrors(path: Path, price: number | undefined): ValidationError[] {
  const isWrong = price !== undefined && !(price >= 0 && price <= 1e9);
  return errorIf(isWrong, path, price, "Give what one node costs for an hour, as a number from 0 up.");
}

function jobHistoryErrors({ clusterName, nodeSets }: JobHistoryArgs): ValidationError[] {
  const isBadName = !/^[a-z\d_-]+$/.test(clusterName) || clusterName.length > SOPERATOR.maxClusterNameLength;
  return [
    ...errorIf(isBadName, ["clusterName"], clusterName, "Give the name that `sacctmgr list clusters` prints."),
    ...sortedEntries(nodeSets).flatMap(([name, { cpus, gpus, memoryMiB, pricePerHour }]) =>
      prefixPaths(
        ["nodeSets", name],
        [
          ...rangeErrors(["cpus"], cpus, { min: 1, max: 65_535 }, "CPUs"),
          ...rangeErrors(["gpus"], gpus, { min: 0, max: 1024 }, "GPUs"),
          ...rangeErrors(["memoryMiB"], memoryMiB, { min: 1, max: 2 ** 32 }, "MiB"),
          ...priceErrors(["pricePerHour"], pricePerHour),
        ],
      ),
    ),
  ];
}

export function analyticsDatabaseErrors(args: AnalyticsDatabaseArgs): ValidationError[] {
  const { clientNetworks = [], jobHistory, backupContainer } = args;
  const errors = [
    ...nameErrors(["name"], args.name, NAME_LIMITS.clickhouse),
    ...analyticsErrors(args),
    ...clientNetworks.flatMap((text, index) => cidrErrors(["clientNetworks", index], text)),
    ...(jobHistory ? prefixPaths(["jobHistory"], jobHistoryErrors(jobHistory)) : []),
    ...containerErrors(args),
    ...errorIf(
      backupContainer !== undefined && !jobHistory,
      ["jobHistory"],
      undefined,
      "Only the job history is backed up. Give this, or no backupContainer.",
    ),
  ];
  return errors.length > 0 ? errors : ownPlacementErrors(args, analyticsWorkloads(args));
}
