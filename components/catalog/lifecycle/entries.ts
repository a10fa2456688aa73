// The words in which the lifecycle table is written.
import { parseQuantity } from "../../util/quantities";
import { isOlder } from "../../util/versions";
import type { Condition, Consequence, FieldChange } from "./types";

export const IN_GROUP = ["resourceGroupName", "location"];
export const KUBERNETES_IDENTITY = ["metadata.name", "metadata.namespace"];

const DRAIN_FIRST = "First deploy drain: true on the node sets, and wait for their jobs.";
const UNDO = "Undo the change.";

export const shrinks: Condition = (old, next) => parseQuantity(String(next)) < parseQuantity(String(old));
export const flips: Condition = (old, next) => Boolean(old) !== Boolean(next);
export const isRemoved: Condition = (_, next) => next === undefined;
export const losesAnEntry: Condition = (old, next) =>
  Array.isArray(old) && old.some((entry) => !(Array.isArray(next) && next.includes(entry)));
export const goesBack: Condition = (old, next) =>
  isOlder(String(next).split(":").at(-1), String(old).split(":").at(-1));

export function losesData(reason: string, fix = "Copy the data out first, or undo the change."): Consequence {
  return { impact: "loses-data", reason, fix };
}

export function interrupts(reason: string, fix = DRAIN_FIRST): Consequence {
  return { impact: "interrupts", reason, fix };
}

/** Rejected by Azure or an operator, or accepted and then ignored. */
export function refused(reason: string, fix = UNDO): Consequence {
  return { impact: "refused", reason, fix };
}

export function safe(reason: string): Consequence {
  return { impact: "safe", reason, fix: "" };
}

export function on(paths: readonly string[], consequence: Consequence, when?: Condition): FieldChange {
  return { paths, when, ...consequence };
}

export function below(parent: string, keys: readonly string[]): string[] {
  return keys.map((key) => `${parent}.${key}`);
}

export const DELETES_OLDER_BACKUPS = losesData(
  "Backups that are older than the new retention are deleted.",
  "If none of them is needed, waive this change.",
);

export const DELETES_OLDER_SNAPSHOTS = losesData(
  "Snapshots that are older than the new retention are deleted.",
  "If none of them is needed, waive this change.",
);
