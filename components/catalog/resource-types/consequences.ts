// Builders for the cells of the table, and the consequences that several rows share.
import type { Condition, Consequence, DeletionCase, DrainScope, FieldChange } from "./row";

export const WAIVE_IF_UNUSED = "If nothing uses it any more, waive this change.";
export const WARN_USERS = "Warn the users, then waive this change.";
export const MIGRATE_TO_NEW_STACK = "Undo the change, or create a new stack and move the data to it.";
export const RESTORE_INTO_NEW_DATABASE = "Undo the change, or restore a backup into a new database.";
const DRAIN_FIRST = "First deploy drain: true on the node sets, and wait for their jobs to finish.";

export function losesData(reason: string, fix = "Copy the data elsewhere first, or undo the change."): Consequence {
  return { impact: "loses-data", reason, fix };
}

export function interrupts(reason: string, fix = DRAIN_FIRST): Consequence {
  return { impact: "interrupts", reason, fix };
}

const DRAINED_SETS: Record<DrainScope, string> = {
  "node-set": "the node set",
  "gpu-node-sets": "the GPU node sets",
  "all-node-sets": "every node set",
};

/** An interruption that harms only running jobs, and that a drain therefore makes harmless. */
export function endsJobs(reason: string, drain: DrainScope): Consequence {
  const fix = `First deploy drain: true on ${DRAINED_SETS[drain]}, and wait for the jobs to finish.`;
  return { ...interrupts(reason, fix), drain };
}

/** A change that Azure or an operator rejects, or accepts and then ignores. */
export function refused(reason: string, fix = "Undo the change."): Consequence {
  return { impact: "refused", reason, fix };
}

/** A change whose effect is not known. It is never taken to be safe. */
export function unclassified(reason: string, fix = "Check it with `pulumi preview`, then waive it."): Consequence {
  return { impact: "unclassified", reason, fix };
}

export function safe(reason: string): Consequence {
  return { impact: "safe", reason, fix: "" };
}

export function on(paths: readonly string[], consequence: Consequence, when?: Condition): FieldChange {
  return { paths, when, ...consequence };
}

export function where(path: string, when: DeletionCase["when"], consequence: Consequence): DeletionCase {
  return { path, when, ...consequence };
}

/** The property paths of some keys of one parent. */
export function below(parent: string, keys: readonly string[]): string[] {
  return keys.map((key) => `${parent}.${key}`);
}

export const DELETES_OLDER_BACKUPS = losesData(
  "Backups older than the new retention period are deleted.",
  "If none of them is needed, waive this change.",
);

export const DELETES_OLDER_SNAPSHOTS = losesData(
  "Snapshots older than the new retention period are deleted.",
  "If none of them is needed, waive this change.",
);

export const DISK_CANNOT_SHRINK = refused("A disk cannot shrink.", RESTORE_INTO_NEW_DATABASE);
