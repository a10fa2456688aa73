import * as core from "@pulumi/kubernetes/core/v1";
import type * as pulumi from "@pulumi/pulumi";
import { MANAGED_DISK } from "../../catalog/databases";
import type { SecretKeyRef } from "../../common/kubernetes";
import type { Options } from "../../common/options";
import { after } from "../../common/ordering";
import { isOnCalendar } from "../../util/dates";
import { errorIf, rangeErrors, type ValidationError } from "../../validation/errors";
import type { AccountingDatabaseArgs, AccountingRestoreArgs } from "./args";

const SCRIPT_FOLDER = "/etc/restore/sql";
const SCRIPT_NAME = "root-password.sql";
const SECRET_FOLDER = "/etc/restore/root";

/**
 * A backup brings back the passwords of its day. The operator sets every user's anew, but must first sign in as root,
 * as its probes do. So a restored server sets root's own as it starts; each does so for itself, outside Galera.
 */
const ROOT_PASSWORD_SQL = `SET SESSION wsrep_on = OFF;
SET @password = QUOTE(CONVERT(LOAD_FILE('${SECRET_FOLDER}/password') USING utf8mb4));
EXECUTE IMMEDIATE CONCAT('ALTER USER IF EXISTS root@localhost IDENTIFIED BY ', @password);
EXECUTE IMMEDIATE CONCAT('ALTER USER IF EXISTS root@\`%\` IDENTIFIED BY ', @password);
`;

export const RESTORED_SETTINGS = [`init_file=${SCRIPT_FOLDER}/${SCRIPT_NAME}`];

export interface RestoreVolumes {
  volumes: ({ name: string } & (
    { configMap: { name: pulumi.Input<string> } } | { secret: { secretName: pulumi.Input<string> } }
  ))[];
  volumeMounts: { name: string; mountPath: string; readOnly: true }[];
}

/** Pulumi rewrites a time without quotes, and makes up its missing clock or zone. So that form must not match. */
const TIME = /^(20\d\d-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:?\d\d)$/;

const TIME_FIX =
  'Give a time that exists, written like "2026-03-01T12:00:00Z" (UTC) or "2026-03-01T07:00:00-05:00" (with its offset). ' +
  "Keep the quotes: Pulumi rewrites a time that has none.";

/** The one spelling of a moment that the operator and our scripts are given. Empty if the text names no moment. */
export function inUtc(time: string): string {
  const [, day = "", clock, fraction = "", offset] = TIME.exec(time) ?? [];
  const moment = new Date(`${day}T${clock}${fraction}${offset}`);
  const exists = isOnCalendar(day, clock) && !isNaN(moment.getTime());
  return exists ? moment.toISOString().replace(".000", "") : "";
}

/** A backup is restored only into new disks, which takes a new name. The old disks stay, and so a way back. */
export function serverName({ name, restore }: Pick<AccountingDatabaseArgs, "name" | "restore">): string {
  return restore ? `${name}-${inUtc(restore.time).replace(/\D/g, "").slice(2, 14)}` : name;
}

export function restoreErrors({ time, stagingGiB, reuseDisks = false }: AccountingRestoreArgs): ValidationError[] {
  return [
    ...errorIf(inUtc(time) === "", ["time"], time, TIME_FIX),
    ...rangeErrors(["stagingGiB"], stagingGiB, MANAGED_DISK.sizeGiB, "GiB"),
    ...errorIf(
      reuseDisks && stagingGiB !== undefined,
      ["stagingGiB"],
      stagingGiB,
      "With reuseDisks nothing is unpacked. Remove this.",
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
      { name: "restore-sql", mountPath: SCRIPT_FOLDER, readOnly: true },
      { name: "restore-root", mountPath: SECRET_FOLDER, readOnly: true },
    ],
  };
}
