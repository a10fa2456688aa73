// What editing the ConfigMap of user and group records does.
import { losesAnEntry } from "../conditions";
import { interrupts, on, refused } from "../consequences";
import type { Condition, FieldChange } from "../row";

const ANY_RECORD = ["data.*"];
const WARN_USER = "Warn the user, then waive this change.";

const idIn = (record: unknown): string | undefined => /^[ug]id=\d+/.exec(String(record))?.[0];
const accountsIn = (record: unknown): string[] => /^accounts=(.+)$/m.exec(String(record))?.[1]?.split(",") ?? [];

const removesUser: Condition = (old, next) => String(old).startsWith("uid=") && next === undefined;
const changesId: Condition = (old, next) => Boolean(idIn(old) && idIn(next)) && idIn(old) !== idIn(next);
const leavesAccount: Condition = (old, next) => losesAnEntry(accountsIn(old), accountsIn(next));

export const USER_RECORD_CHANGES: readonly FieldChange[] = [
  on(
    ANY_RECORD,
    interrupts("The user loses access, and their jobs are cancelled. Their files stay.", WARN_USER),
    removesUser,
  ),
  on(
    ANY_RECORD,
    refused(
      "The uid or gid is not changed, because existing files belong to the old one.",
      "Remove the user or group, chown its files to the new ID, and add it again.",
    ),
    changesId,
  ),
  on(ANY_RECORD, interrupts("The user's jobs in the account that they leave are cancelled.", WARN_USER), leavesAccount),
];
