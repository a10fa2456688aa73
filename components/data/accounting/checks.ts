import type { Workload } from "../../catalog/aks";
import { MARIADB } from "../../catalog/databases";
import { NAME_LIMITS } from "../../catalog/names";
import { prefixPaths } from "../../util/paths";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import type { Warning } from "../../validation/warnings";
import { backupErrors, containerErrors } from "../backups";
import { databaseErrors, serverCapacity } from "../database";
import { isNodeLocal, storageGiB } from "../disks";
import { passwordVersionErrors } from "../passwords";
import { ownPlacementErrors } from "../placement";
import type { AccountingDatabaseArgs, AccountingSettings } from "./args";
import { restoreErrors, serverName } from "./restore";
import { innoDbSizes } from "./tuning";

const REPLICA_COUNTS = [1, 3, 5, 7];

export function accountingWorkloads(settings: AccountingSettings): Workload[] {
  return [{ name: "accounting", replicas: settings.replicas ?? 1, apart: true, ...serverCapacity(settings) }];
}

export function accountingErrors(settings: AccountingSettings): ValidationError[] {
  const { replicas = 1, restore, storage } = settings;
  const quorum = "Galera stops without a majority, so an even number gains nothing.";
  const sizeErrors = databaseErrors(settings, 1, replicas);
  return [
    ...(sizeErrors.length > 0 ? sizeErrors : logSpaceErrors(settings)),
    ...errorIf(
      !REPLICA_COUNTS.includes(replicas),
      ["replicas"],
      replicas,
      `Choose from: ${REPLICA_COUNTS.join(", ")}. ${quorum}`,
    ),
    ...backupErrors(settings),
    ...(restore ? prefixPaths(["restore"], restoreErrors(restore)) : []),
    ...errorIf(
      isNodeLocal(storage) && (restore !== undefined || settings.backup?.enabled === true),
      ["storage", "kind"],
      storage?.kind,
      "A backup or a restore mounts the server's disk, and this has none. Use a managed disk, or turn backups off.",
    ),
    ...passwordVersionErrors({ ...settings.passwordVersions }),
  ];
}

function logSpaceErrors(settings: AccountingSettings): ValidationError[] {
  const neededGiB = Math.ceil((2 * innoDbSizes(settings).logMiB) / 1024);
  if (storageGiB(settings.storage) >= neededGiB) return [];
  const message = `With this memory InnoDB's log would fill most of the disk. Give at least ${neededGiB} GiB.`;
  return [invalid(["storage", "sizeGiB"], settings.storage?.sizeGiB, message)];
}

export function accountingDatabaseErrors(args: AccountingDatabaseArgs): ValidationError[] {
  const suffixLength = serverName(args).length - args.name.length;
  const backup = { enabled: args.backupContainer !== undefined, ...args.backup };
  const errors = [
    ...nameErrors(["name"], args.name, { ...NAME_LIMITS.mariadb, length: NAME_LIMITS.mariadb.length - suffixLength }),
    ...accountingErrors({ ...args, backup }),
    ...containerErrors(args),
    ...(args.extraBackup === undefined ? [] : nameErrors(["extraBackup"], args.extraBackup, NAME_LIMITS.extraBackup)),
  ];
  return errors.length > 0 ? errors : ownPlacementErrors(args, accountingWorkloads(args));
}

export function accountingWarnings(settings: AccountingSettings): Warning[] {
  if (innoDbSizes(settings).bufferPoolMiB >= MARIADB.minBufferPoolMiB) return [];
  const enoughGiB = (2 * MARIADB.minBufferPoolMiB) / 1024;
  const message = `slurmdbd will complain of a small buffer pool, and purges will be slow. Give ${enoughGiB} GiB or more.`;
  return [{ rule: "small-accounting-database", path: ["memoryGiB"], message }];
}
