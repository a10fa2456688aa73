// How the databases fit with each other, with the profile and with the other parts.
import { isNodeLocal, priceErrors } from "../../data";
import { sortedEntries } from "../../util/collections";
import { prefixPaths } from "../../util/paths";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { warningIf, type Warning } from "../../validation/warnings";
import { Profile, type SlurmPlatformArgs } from "../args";
import { backedUpDatabases, ownDatabases, type OwnDatabase, type PlatformSettings } from "../settings";

/** The keys of `accounting` that also apply to an external database. */
const FOR_ANY_DATABASE = ["external", "purgeAfterMonths"];

export function databaseErrors(args: SlurmPlatformArgs, settings: PlatformSettings): ValidationError[] {
  const { accountName } = settings.backupStorage;
  const isTaken = accountName !== undefined && accountName === settings.storage.accountName;
  const taken = "storage.accountName has this name too, and an Azure Files account cannot hold blobs. Choose another.";
  return [
    ...prefixPaths(["accounting"], externalDatabaseErrors(args, settings)),
    ...sortedEntries(ownDatabases(settings)).flatMap(([key, database]) =>
      prefixPaths([key], profileErrors(database, settings)),
    ),
    ...errorIf(isTaken, ["backupStorage", "accountName"], accountName, taken),
    ...sortedEntries(settings.nodeSets).flatMap(([key, { pricePerHour }]) =>
      priceErrors(["nodeSets", key, "pricePerHour"], pricePerHour),
    ),
  ];
}

export function upgradeWarnings(settings: PlatformSettings): Warning[] {
  const isUnprotected = settings.slurm.upgrade !== undefined && !backedUpDatabases(settings).accounting;
  const message =
    "slurmdbd converts its database irreversibly, and the platform does not back it up. Take a backup first.";
  return warningIf(isUnprotected, "upgrade-without-backup", ["slurm", "upgrade"], message);
}

function externalDatabaseErrors(args: SlurmPlatformArgs, { analytics }: PlatformSettings): ValidationError[] {
  const { accounting } = args;
  if (!accounting?.external) return [];
  const needsReader = "ClickHouse needs a read-only user of this database. Set this, or set analytics.enabled: false.";
  const notExternal = "This applies only to the platform's own MariaDB, and accounting.external is set. Remove one.";
  return [
    ...errorIf(
      analytics.enabled === true && !accounting.external.reader,
      ["external", "reader"],
      undefined,
      needsReader,
    ),
    ...sortedEntries({ ...accounting })
      .filter(([key]) => !FOR_ANY_DATABASE.includes(key))
      .map(([key, value]) => invalid([key], value, notExternal)),
  ];
}

function profileErrors({ storage, backup, restore }: OwnDatabase, { profile }: PlatformSettings): ValidationError[] {
  const ephemeral = "This loses the data at every restart, and the profile is production. Use a managed disk.";
  const noBackups = "Backups are off, so there is no container to restore from. Set backup.enabled: true.";
  return [
    ...errorIf(isNodeLocal(storage) && profile === Profile.Production, ["storage", "kind"], storage?.kind, ephemeral),
    ...errorIf(restore !== undefined && !backup?.enabled, ["restore"], restore, noBackups),
  ];
}
