import { accountNameErrors } from "../../common/storage-account";
import { accountingErrors, accountingWarnings } from "../../data/accounting/checks";
import { externalErrors, externalWarnings } from "../../data/accounting/external";
import { analyticsErrors, priceErrors } from "../../data/analytics/checks";
import { isNodeLocal } from "../../data/disks";
import { placementErrors } from "../../data/placement";
import { purgeErrors } from "../../slurm/checks";
import { sortedEntries } from "../../util/collections";
import { prefixPaths } from "../../util/paths";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import type { Warning } from "../../validation/warnings";
import { Profile, type SlurmPlatformArgs } from "../args";
import { backedUpDatabases, ownDatabases, type PlatformSettings } from "../settings";

/** What `accounting` may hold beside `external`. */
const FOR_ANY_DATABASE = ["external", "purgeAfterMonths"];

export function databaseErrors(args: SlurmPlatformArgs, settings: PlatformSettings): ValidationError[] {
  const { accounting, analytics, backupStorage, storage } = settings;
  const { accountName } = backupStorage;
  return [
    ...prefixPaths(
      ["accounting"],
      accounting.external ? externalDatabaseErrors(args, settings) : accountingErrors(accounting),
    ),
    ...purgeErrors(["accounting", "purgeAfterMonths"], accounting.purgeAfterMonths),
    ...prefixPaths(["analytics"], analyticsErrors(analytics)),
    ...sortedEntries(ownDatabases(settings)).flatMap(([key, database]) =>
      prefixPaths([key], profileErrors(database, settings)),
    ),
    ...prefixPaths(["backupStorage"], accountNameErrors(accountName)),
    ...errorIf(
      accountName !== undefined && accountName === storage.accountName,
      ["backupStorage", "accountName"],
      accountName,
      "The shares' account has this name, and cannot hold blobs. Choose another.",
    ),
    ...sortedEntries(settings.nodeSets).flatMap(([key, { pricePerHour }]) =>
      priceErrors(["nodeSets", key, "pricePerHour"], pricePerHour),
    ),
  ];
}

function externalDatabaseErrors(
  { accounting = {} }: SlurmPlatformArgs,
  { analytics }: PlatformSettings,
): ValidationError[] {
  const { external } = accounting;
  if (!external) return [];
  const needsReader =
    "Analytics read the database as a user who cannot write. Give one, or set analytics.enabled: false.";
  return [
    ...prefixPaths(["external"], externalErrors(external)),
    ...errorIf(analytics.enabled === true && !external.reader, ["external", "reader"], undefined, needsReader),
    ...sortedEntries({ ...accounting })
      .filter(([key]) => !FOR_ANY_DATABASE.includes(key))
      .map(([key, value]) => invalid([key], value, "This is for our own MariaDB, and external is set. Remove one.")),
  ];
}

function profileErrors(
  { storage, backup, restore }: ReturnType<typeof ownDatabases>[string],
  { profile }: PlatformSettings,
): ValidationError[] {
  const disposable = "This loses the data at every restart, and the profile is production. Use a managed disk.";
  const noBackups = "Backups are off, so there is no container to restore from. Set backup.enabled: true.";
  return [
    ...errorIf(isNodeLocal(storage) && profile === Profile.Production, ["storage", "kind"], storage?.kind, disposable),
    ...errorIf(restore !== undefined && !backup?.enabled, ["restore"], restore, noBackups),
  ];
}

/** What the service pool cannot give to each database by itself. */
export function databasePlacementErrors(settings: PlatformSettings): ValidationError[] {
  const pool = { ...settings.kubernetes.servicePool, zones: settings.zones };
  return sortedEntries(ownDatabases(settings)).flatMap(([key, database]) =>
    prefixPaths([key], placementErrors(database, pool, "kubernetes.servicePool")),
  );
}

export function upgradeWarnings(settings: PlatformSettings): Warning[] {
  if (!settings.slurm.upgrade || backedUpDatabases(settings).accounting) return [];
  const message = "slurmdbd converts its database for good, and the platform takes no backups of it. Take one first.";
  return [{ rule: "upgrade-without-backup", path: ["slurm", "upgrade"], message }];
}

export function databaseWarnings({ accounting }: PlatformSettings): Warning[] {
  if (accounting.external) return prefixPaths(["accounting", "external"], externalWarnings(accounting.external));
  return prefixPaths(["accounting"], accountingWarnings(accounting));
}
