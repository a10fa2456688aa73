import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { MANAGED_DISK } from "../../catalog/databases";
import type { SecretKeyRef } from "../../common/kubernetes";
import type { Options } from "../../common/options";
import { after } from "../../common/ordering";
import { isOnCalendar } from "../../util/dates";
import { errorIf, rangeErrors, type ValidationError } from "../../validation/errors";
import type { AccountingDatabaseArgs, AccountingRestoreArgs } from "./args";

const SCRIPT_DIRECTORY = "/etc/restore/sql";
const SCRIPT_NAME = "root-password.sql";
const SECRET_DIRECTORY = "/etc/restore/root";

/**
 * A backup restores the passwords of the day it was taken. The operator resets every user's password, but must first
 * authenticate as root, as its probes do. So each restored server resets root's password at startup, without
 * replicating that through Galera.
 */
const ROOT_PASSWORD_SQL = `SET SESSION wsrep_on = OFF;
SET @password = QUOTE(CONVERT(LOAD_FILE('${SECRET_DIRECTORY}/password') USING utf8mb4));
EXECUTE IMMEDIATE CONCAT('ALTER USER IF EXISTS root@localhost IDENTIFIED BY ', @password);
EXECUTE IMMEDIATE CONCAT('ALTER USER IF EXISTS root@\`%\` IDENTIFIED BY ', @password);
`;

export const RESTORED_SETTINGS = [`init_file=${SCRIPT_DIRECTORY}/${SCRIPT_NAME}`];

export interface RestoreVolumes {
  volumes: ({ name: string } & (
    { configMap: { name: pulumi.Input<string> } } | { secret: { secretName: pulumi.Input<string> } }
  ))[];
  volumeMounts: { name: string; mountPath: string; readOnly: true }[];
}

/** Pulumi rewrites an unquoted time, and fills in a missing time of day or zone, so that form must not match. */
const TIME = /^(20\d\d-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:?\d\d)$/;

const NOT_A_TIME =
  'Expected a valid time, such as "2026-03-01T12:00:00Z" (UTC) or "2026-03-01T07:00:00-05:00" (with an offset). ' +
  "Keep the quotes, because Pulumi rewrites an unquoted time.";

/** The canonical UTC form of a time, for the operator and the scripts. It is empty if the time is not valid. */
export function inUtc(time: string): string {
  const [, day = "", clock, fraction = "", offset] = TIME.exec(time) ?? [];
  const moment = new Date(`${day}T${clock}${fraction}${offset}`);
  const exists = isOnCalendar(day, clock) && !isNaN(moment.getTime());
  return exists ? moment.toISOString().replace(".000", "") : "";
}

/** A backup is restored only onto new disks, which requires a new name. The old disks are kept for a rollback. */
export function serverName({ name, restore }: Pick<AccountingDatabaseArgs, "name" | "restore">): string {
  return restore ? `${name}-${inUtc(restore.time).replace(/\D/g, "").slice(2, 14)}` : name;
}

export function restoreErrors({ time, stagingGiB, reuseDisks = false }: AccountingRestoreArgs): ValidationError[] {
  return [
    ...errorIf(inUtc(time) === "", ["time"], time, NOT_A_TIME),
    ...rangeErrors(["stagingGiB"], stagingGiB, MANAGED_DISK.sizeGiB, "GiB"),
    ...errorIf(
      reuseDisks && stagingGiB !== undefined,
      ["stagingGiB"],
      stagingGiB,
      "With reuseDisks, no backup is unpacked. Remove this.",
    ),
  ];
}

export function createRestoreVolumes(
  name: string,
  args: AccountingDatabaseArgs,
  rootPassword: pulumi.Output<SecretKeyRef>,
  options: Options,
): RestoreVolumes {
  const metadata = { name: `${args.name}-restore`, namespace: args.namespace };
  const script = new core.ConfigMap(
    `${name}-restore`,
    { metadata, data: { [SCRIPT_NAME]: ROOT_PASSWORD_SQL } },
    options,
  );
  return {
    volumes: [
      { name: "restore-sql", configMap: { name: after(metadata.name, script) } },
      { name: "restore-root", secret: { secretName: rootPassword.name } },
    ],
    volumeMounts: [
      { name: "restore-sql", mountPath: SCRIPT_DIRECTORY, readOnly: true },
      { name: "restore-root", mountPath: SECRET_DIRECTORY, readOnly: true },
    ],
  };
}
