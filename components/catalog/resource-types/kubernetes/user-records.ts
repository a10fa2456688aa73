// What editing the ConfigMap of user, group and account records does. Each record is a change of its own.
import { isDeepStrictEqual } from "node:util";
import { isRemoved, losesAnEntry } from "../conditions";
import { interrupts, KEEPS_ACCESS, on, refused, safe } from "../consequences";
import { asText, changedKey } from "../inputs";
import type { Condition, Consequence, FieldChange } from "../row";
import { listOf, recordsOf, valueOf, valuesOf, type RecordKind } from "./read-records";

function onRecord(kind: RecordKind, consequence: Consequence, when: Condition = () => true): FieldChange {
  const isOfKind: Condition = (old, next, context) =>
    context.isOurs && changedKey(context).startsWith(`${kind}-`) && when(old, next, context);
  return on(["data.*"], consequence, isOfKind);
}

function changes(key: string): Condition {
  return (old, next) => old !== undefined && next !== undefined && valueOf(old, key) !== valueOf(next, key);
}

function loses(entriesOf: (record: unknown) => string[]): Condition {
  return (old, next, context) => losesAnEntry(entriesOf(old), entriesOf(next), context);
}

/** Whether a record takes a value, such as a uid, that another record had. */
function takesOver(kind: RecordKind, key: string): Condition {
  return (old, next, { before }) =>
    next !== undefined &&
    valueOf(old, key) !== valueOf(next, key) &&
    recordsOf(before, kind).some(([, other]) => valueOf(other, key) === valueOf(next, key));
}

/** The names of the users who have a gid, as their primary group or as another. */
function membersOf(configMap: unknown, gid: string | undefined): string[] {
  const groups = recordsOf(configMap, "group").filter(([, group]) => valueOf(group, "gid") === gid);
  const isMember = (user: unknown): boolean =>
    valueOf(user, "gid") === gid || groups.some(([name]) => listOf(user, "groups").includes(name));
  return recordsOf(configMap, "user")
    .filter(([, user]) => isMember(user))
    .map(([name]) => name);
}

/** A group that keeps its gid and its members has only been renamed. */
const takesOverGid: Condition = (old, next, context) => {
  const members = membersOf(context.before, valueOf(next, "gid"));
  const isRenamed = members.length > 0 && isDeepStrictEqual(members, membersOf(context.after, valueOf(next, "gid")));
  return takesOver("group", "gid")(old, next, context) && !isRenamed;
};

/** Groups are compared by gid, so that renaming one takes nobody out of it. */
const leavesGroup: Condition = (old, next, context) => {
  const gidsOf = (user: unknown, configMap: unknown): string[] => [
    ...valuesOf(user, "gid"),
    ...recordsOf(configMap, "group")
      .filter(([name]) => listOf(user, "groups").includes(name))
      .flatMap(([, group]) => valuesOf(group, "gid")),
  ];
  return losesAnEntry(gidsOf(old, context.before), gidsOf(next, context.after), context);
};

/** Once there is an account, every job needs one. */
const shutsOutUsers: Condition = (_old, _next, { before, after }) => {
  const existing = recordsOf(before, "user").map(([name]) => name);
  return (
    recordsOf(before, "account").length === 0 &&
    recordsOf(after, "user").some(([name, user]) => existing.includes(name) && listOf(user, "accounts").length === 0)
  );
};

/** A key is its type and its data. What follows them is a comment. */
export const withoutComment = (key: unknown): string => asText(key).trim().split(/\s+/, 2).join(" ");

const WARN_USER = "Warn the user, then waive this change.";

export const USER_RECORD_CHANGES: readonly FieldChange[] = [
  onRecord(
    "user",
    refused(
      "This uid belonged to another user, whose files would become this user's.",
      "Choose a uid that nobody has had. If it is the same person under a new name, waive this change.",
    ),
    takesOver("user", "uid"),
  ),
  onRecord(
    "user",
    refused(
      "A user's uid cannot change, because their files belong to the old one.",
      "Undo the change. Or remove the user and deploy, chown their files to the new uid, and add them again.",
    ),
    changes("uid"),
  ),
  onRecord(
    "user",
    refused(
      "This home directory belongs to another user's uid, so the deployment would fail.",
      "Choose another home. Or chown the directory to this user, then waive this change.",
    ),
    takesOver("user", "home"),
  ),
  onRecord(
    "user",
    interrupts(
      "The user loses access, and their jobs are cancelled. Their files stay.",
      "Warn the user, then waive this change. Never give their uid to someone else.",
    ),
    isRemoved,
  ),
  onRecord(
    "user",
    interrupts("The user's jobs in the account that they leave are cancelled.", WARN_USER),
    loses((user) => listOf(user, "accounts")),
  ),
  onRecord(
    "user",
    interrupts(
      "The user can no longer log in with a key that is removed.",
      "Check that they have another key, then waive this change.",
    ),
    loses((user) => valuesOf(user, "key").map(withoutComment)),
  ),
  onRecord(
    "user",
    interrupts("The user loses sudo.", WARN_USER),
    (old, next) => valueOf(old, "sudo") === "true" && valueOf(next, "sudo") !== "true",
  ),
  onRecord(
    "user",
    interrupts("The user loses access to the files of a group that they leave.", WARN_USER),
    leavesGroup,
  ),
  onRecord(
    "user",
    interrupts(
      "The user gets another home. Their files and their own SSH keys stay in the old one.",
      "Move the old home to the new path, then waive this change.",
    ),
    changes("home"),
  ),
  onRecord("user", KEEPS_ACCESS),

  onRecord(
    "group",
    refused(
      "This gid belonged to another group, whose files would be open to this group's members.",
      "Choose a gid that no group has had. If they are meant to get those files, waive this change.",
    ),
    takesOverGid,
  ),
  onRecord(
    "group",
    refused(
      "A group's gid cannot change, because its files belong to the old one.",
      "Undo the change. Or remove the group and deploy, chgrp its files to the new gid, and add it again.",
    ),
    changes("gid"),
  ),
  onRecord("group", safe("The group's files keep their gid. Users who leave it are listed separately."), isRemoved),

  onRecord(
    "account",
    interrupts("The account's jobs are cancelled.", "Wait until the account has no jobs, then waive this change."),
    isRemoved,
  ),
  onRecord(
    "account",
    interrupts(
      "Every job now needs an account, so the users who have none can no longer submit one.",
      "Give each user an account. If some only need to log in, waive this change.",
    ),
    shutsOutUsers,
  ),
  onRecord("account", safe("Running jobs continue. The share and the limits apply to those that start from now on.")),
];
