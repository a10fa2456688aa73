import { NAME_LIMITS } from "../../catalog/names";
import { prefixPaths } from "../../util/paths";
import { cidrErrors } from "../../validation/addresses";
import { rangeErrors } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import { registryErrors } from "../../validation/registry";
import { validation, type Validation } from "../../validation/validation";
import type { SlurmClusterArgs, WorkerSettings } from "../args";
import { loginErrors } from "./login";
import { homeWarnings, jailMountErrors, type JailMounts } from "./mounts";
import { nodeSetErrors, numaWarnings } from "./node-sets";
import { partitionErrors, partitionWarnings } from "./partitions";
import { slurmErrors } from "./slurm-settings";
import { usersAndAccountsErrors, usersAndAccountsWarnings } from "./users";

type Wiring = "namespace" | "jailClaimName" | "stateClaimName" | "database" | "placement";

/** The arguments of `SlurmCluster` that are known before any resource exists. */
export interface SlurmClusterSettings extends Omit<SlurmClusterArgs, Wiring | "nodeSets" | "mounts"> {
  nodeSets: Readonly<Record<string, WorkerSettings>>;
  mounts?: JailMounts;
}

export function validateSlurmCluster(settings: SlurmClusterSettings): Validation {
  const { name, nodeSets, login = {}, storageRanges = [] } = settings;
  const errors = [
    ...nameErrors(["name"], name, NAME_LIMITS.cluster),
    ...slurmErrors(settings),
    ...registryErrors(settings.registry),
    ...prefixPaths(["nodeSets"], nodeSetErrors(name, nodeSets)),
    ...partitionErrors(settings, settings.existingQos),
    ...usersAndAccountsErrors(settings),
    ...rangeErrors(["purgeAfterMonths"], settings.purgeAfterMonths, { min: 1, max: 1200 }, "months"),
    ...prefixPaths(["login"], loginErrors(login)),
    ...storageRanges.flatMap((range, index) => cidrErrors(["storageRanges", index], range)),
    ...prefixPaths(["mounts"], jailMountErrors(settings.mounts)),
  ];
  return validation(errors, () => [
    ...numaWarnings(nodeSets),
    ...partitionWarnings(settings),
    ...usersAndAccountsWarnings(settings),
  ]);
}

/** Adds the warning that needs the complete `mounts`, which the platform derives from its shares and checks there. */
export function validateSlurmClusterArgs(args: SlurmClusterArgs): Validation {
  const { errors, warnings } = validateSlurmCluster(args);
  return validation(errors, () => [...warnings, ...homeWarnings(args)]);
}
