// Builders for the cells of the table, and the consequences that several rows share.
import { valueAt } from "../../util/paths";
import type { Case, Condition, Consequence, DrainScope, FieldChange } from "./row";

export const WAIVE_IF_UNUSED = "If nothing uses it any more, waive this change.";
export const WAIVE_IF_INTENDED = "If they are meant to lose this access, waive this change.";
export const WAIVE_AT_QUIET_TIME = "Choose a quiet time, and waive this change.";
export const WARN_USERS = "Warn the users, then waive this change.";
export const UNMOUNT_FIRST = "Unmount the shares on the machines that lose access, then waive this change.";
export const MIGRATE_TO_NEW_STACK = "Undo the change, or create a new stack and move the data to it.";
export const RESTORE_INTO_NEW_DATABASE = "Undo the change, or restore a backup into a new database.";
export const MOVE_OUT_OF_STATE =
  "To hand it over without deleting it, create an empty stack with `pulumi stack init handed-over --no-select`, and " +
  "run `pulumi state move --dest handed-over URN` before you deploy. Only then waive this change. " +
  "Never update or destroy that stack.";
export const WAIVE_OR_HAND_OVER = `If no cluster needs the operator any more, waive this change. ${MOVE_OUT_OF_STATE}`;
const COPY_FIRST = "Undo the change, or copy the data elsewhere and then waive it.";
const PREVIEW_FIRST = "Check what it does with `pulumi preview`, then waive it.";

export function losesData(reason: string, fix = COPY_FIRST): Consequence {
  return { impact: "loses-data", reason, fix };
}

/** A change that stops something, or that cuts people or machines off. */
export function interrupts(reason: string, fix: string): Consequence {
  return { impact: "interrupts", reason, fix };
}

const DRAINED_SETS: Record<Exclude<DrainScope, "login">, string> = {
  "node-set": "the node set",
  "gpu-node-sets": "the GPU node sets",
  "all-node-sets": "every node set",
};

/** An interruption that harms only running jobs, and that a drain therefore makes harmless. */
export function endsJobs(reason: string, drain: keyof typeof DRAINED_SETS): Consequence {
  const fix = `First deploy drain: true on ${DRAINED_SETS[drain]}, and wait for the jobs to finish.`;
  return { ...interrupts(reason, fix), drain };
}

/** A change that Azure or an operator rejects, or accepts and then ignores. */
export function refused(reason: string, fix = "Undo the change."): Consequence {
  return { impact: "refused", reason, fix };
}

/** A change whose effect is not known. It is never taken to be safe. */
export function unclassified(reason: string, fix = PREVIEW_FIRST): Consequence {
  return { impact: "unclassified", reason, fix };
}

export function safe(reason: string): Consequence {
  return { impact: "safe", reason, fix: "" };
}

export function on(paths: readonly string[], consequence: Consequence, when?: Condition): FieldChange {
  return { paths, when, ...consequence };
}

export function provided(when: Case["when"], consequence: Consequence): Case {
  return { when, ...consequence };
}

/** The case in which the input at a path passes a test. */
export function where(path: string, test: (value: unknown) => boolean, consequence: Consequence): Case {
  return provided((inputs) => test(valueAt(inputs, path)), consequence);
}

/** The property paths of some keys of one parent. */
export function below(parent: string, keys: readonly string[]): string[] {
  return keys.map((key) => `${parent}.${key}`);
}

export const UNKNOWN_FIELD = unclassified("What changing this field does is not known. It may replace the resource.");

export const IN_PLACE = safe("The field is updated in place.");

export const GOES_WITH_ITS_PODS = safe("The same update changes or removes the pods that use it.");

export const KEEPS_ACCESS = safe("Nobody loses access.");

export const RESTARTS_LOGIN: Consequence = {
  ...interrupts("The login nodes restart, which ends every session and interactive job.", WARN_USERS),
  drain: "login",
};

export const DELETES_OLDER_BACKUPS = losesData(
  "Backups older than the new retention period are deleted.",
  "If none of them is needed, waive this change.",
);

export const DELETES_OLDER_SNAPSHOTS = losesData(
  "Snapshots older than the new retention period are deleted.",
  "If none of them is needed, waive this change.",
);

export const DISK_CANNOT_SHRINK = refused("A disk cannot shrink.", RESTORE_INTO_NEW_DATABASE);
