// What editing the records of Slurm's accounts and QOS does.
import { BUILT_IN_QOS, minutesOf } from "../../slurm-conf";
import { isAdded, isRemoved } from "../conditions";
import { interrupts, safe, WAIVE_IF_INTENDED } from "../consequences";
import { changedKey } from "../inputs";
import type { Condition, FieldChange } from "../row";
import { listOf, loses, onRecord, recordIn, recordsOf, summaryOf, valueOf, valuesOf } from "./read-records";

/** A limit as a number. A record has -1, or no line, where there is none. */
function amountOf(text: string | undefined, parse: (text: string) => number = Number): number {
  return text === undefined || text === "-1" ? Infinity : parse(text);
}

/** The most time, jobs, CPUs and GPUs that a record allows. */
function limitsOf(record: unknown): number[] {
  const resource = (name: string): string | undefined => valueOf(listOf(record, "limits").join("\n"), name);
  return [
    amountOf(valueOf(record, "time"), minutesOf),
    ...[valueOf(record, "jobs"), resource("cpu"), resource("gres/gpu")].map((text) => amountOf(text)),
  ];
}

/** Whether the records that hold for a job now allow less of anything than those that held before. */
function allowsLess(before: readonly unknown[], after: readonly unknown[]): boolean {
  const had = before.map(limitsOf);
  return after.some((record) =>
    limitsOf(record).some((limit, index) => had.every((limits) => limit < (limits[index] ?? Infinity))),
  );
}

const tightensQos: Condition = (old, next) => allowsLess([old], [next]);

const tightensAccount: Condition = (old, next, { before, after }) =>
  old !== undefined && allowsLess(lineageOf(old, before), lineageOf(next, after));

/** An account's record, and those of the accounts above it. */
function lineageOf(record: unknown, configMap: unknown): unknown[] {
  const lineage = new Set([record]);
  for (const account of lineage) lineage.add(recordIn(configMap, `account-${valueOf(account, "parent") ?? ""}`));
  return [...lineage].filter((account) => account !== undefined);
}

/** The QOS that an account may use, with its default first. */
function qosOf(record: unknown, configMap: unknown): string[] {
  const lists = lineageOf(record, configMap).map((account) => listOf(account, "qos"));
  return lists.find((list) => list.length > 0) ?? [BUILT_IN_QOS];
}

const losesQos: Condition = (old, next, { before, after }) =>
  old !== undefined && qosOf(old, before).some((name) => !qosOf(next, after).includes(name));

const changesDefaultQos: Condition = (old, next, { before, after }) =>
  old !== undefined && qosOf(old, before)[0] !== qosOf(next, after)[0];

const gpuMinutesOf = (record: unknown): number => amountOf(valueOf(record, "gpuMinutes"));

const lowersGpuHours: Condition = (old, next) => old !== undefined && gpuMinutesOf(next) < gpuMinutesOf(old);

const joinsAllocation: Condition = (old, next, { before, after }) => {
  const parentsOf = (record: unknown, configMap: unknown): string[] =>
    lineageOf(record, configMap).flatMap((account) => valuesOf(account, "parent"));
  const had = parentsOf(old, before);
  const joined = parentsOf(next, after).filter((name) => !had.includes(name));
  return old !== undefined && joined.some((name) => gpuMinutesOf(recordIn(after, `account-${name}`)) < Infinity);
};

/** Once there is an account, every job needs one. */
const shutsOutUsers: Condition = (_old, _next, { before, after }) =>
  recordsOf(before, "account").length === 0 &&
  summaryOf(after).usersWithoutAccount.some((name) => recordIn(before, `user-${name}`) !== undefined);

const isBuiltIn: Condition = (_old, _next, context) => changedKey(context) === `qos-${BUILT_IN_QOS}`;

const isListedIn = (configMap: unknown, key: string): boolean =>
  listOf(recordIn(configMap, "existing"), "qos").some((name) => `qos-${name}` === key);

/** Whether a QOS is in the database although it has no record. */
const existsWithoutRecord: Condition = (old, next, context) =>
  isBuiltIn(old, next, context) || isListedIn(old === undefined ? context.before : context.after, changedKey(context));

const CHECK_USAGE = "Check its usage with `sshare --long`, then waive this change.";

export const LIMIT_RECORD_CHANGES: readonly FieldChange[] = [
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
  onRecord(
    "account",
    interrupts(
      "To enforce a QOS, every job now needs an account. The declared users get one, but users made by hand do not.",
      "Declare those users, or give them an account with sacctmgr. Then waive this change.",
    ),
    (old, next) => old === undefined && valueOf(next, "implied") === "true",
  ),
  onRecord(
    "account",
    interrupts(
      "The members of the directory group leave the account, and their jobs in it are cancelled.",
      "Warn them, then waive this change.",
    ),
    loses((account) => valuesOf(account, "group")),
  ),
  onRecord(
    "account",
    interrupts("If the account has already used this many GPU hours, its jobs with GPUs are ended.", CHECK_USAGE),
    lowersGpuHours,
  ),
  onRecord(
    "account",
    interrupts(
      "The new parent's GPU hours cover this account too. If they are used up, its jobs with GPUs are ended.",
      CHECK_USAGE,
    ),
    joinsAllocation,
  ),
  onRecord(
    "account",
    interrupts("The account loses a QOS. Its jobs that wait under that QOS never start.", WAIVE_IF_INTENDED),
    losesQos,
  ),
  onRecord(
    "account",
    interrupts("Jobs that name no QOS get another one, whose limits may turn them away.", WAIVE_IF_INTENDED),
    changesDefaultQos,
  ),
  onRecord(
    "account",
    interrupts(
      "The account's cap on CPUs or GPUs is lowered. Its jobs that wait and no longer fit never start.",
      WAIVE_IF_INTENDED,
    ),
    tightensAccount,
  ),
  onRecord("account", safe("Running jobs continue. The share and the limits apply to those that start from now on.")),

  onRecord(
    "qos",
    safe("The QOS stays in the database, and its jobs continue."),
    (old, next, context) => next === undefined && existsWithoutRecord(old, next, context),
  ),
  onRecord(
    "qos",
    interrupts(
      "The QOS is deleted. Its jobs are cancelled, and scripts that name it fail.",
      "Wait until the QOS has no jobs, then waive this change. To keep it, list it in existingQos.",
    ),
    isRemoved,
  ),
  onRecord(
    "qos",
    safe("The QOS is new. The partitions and accounts that get it are listed separately."),
    (old, next, context) => isAdded(old, next, context) && !existsWithoutRecord(old, next, context),
  ),
  onRecord(
    "qos",
    interrupts(
      "The QOS turns away jobs that it accepts today. Those that already wait and no longer fit never start.",
      WAIVE_IF_INTENDED,
    ),
    tightensQos,
  ),
  onRecord("qos", safe("Running jobs continue, and no limit is lowered.")),
];
