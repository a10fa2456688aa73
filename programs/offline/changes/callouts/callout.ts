import { sortedUnique } from "../../../../components/util/collections";
import { counted, figure, listed } from "../../../../components/util/prose";
import type { Resources } from "../resources";

/** A change that a reviewer should see even if it blocks nothing. */
export interface Callout {
  topic: "access" | "protection" | "capacity";
  /** What changes, such as `Users with sudo`. */
  subject: string;
  before: string;
  after: string;
  /** One sentence that says what follows, such as `20 resources lose their protection.` */
  note?: string;
}

export type Contrast = Omit<Callout, "topic">;

/** Compares one aspect of two plans. */
export type Aspect = (before: Resources, after: Resources) => Contrast[];

const NONE = "none";
/** A longer list is shown as a count, with a note that names what differs. */
const MOST_LISTED = 3;
const MOST_SUBJECTS = 8;

/** An aspect that is a set, such as the users. `noun` names one member. */
export function members(
  subject: string,
  noun: string,
  read: (resources: Resources) => string[],
  describe: (added: string[], removed: string[]) => string = describeMembers,
): Aspect {
  const show = (names: string[]): string =>
    names.length > MOST_LISTED ? counted(names.length, noun) : names.join(", ") || NONE;
  return (oldResources, newResources) => {
    const before = sortedUnique(read(oldResources));
    const after = sortedUnique(read(newResources));
    const added = without(after, before);
    const removed = without(before, after);
    if (added.length + removed.length === 0) return [];
    const isEvident = describe === describeMembers && Math.max(before.length, after.length) <= MOST_LISTED;
    return [
      { subject, before: show(before), after: show(after), ...(!isEvident && { note: describe(added, removed) }) },
    ];
  };
}

/** An aspect that has a value for each of its subjects, such as the size of each share. */
export function values(title: string, read: (resources: Resources) => [subject: string, value: string][]): Aspect {
  return (oldResources, newResources) => {
    const before = new Map(read(oldResources));
    const after = new Map(read(newResources));
    const changed = sortedUnique([...before.keys(), ...after.keys()])
      .map((subject) => ({ subject, before: before.get(subject) ?? NONE, after: after.get(subject) ?? NONE }))
      .filter((contrast) => contrast.before !== contrast.after);
    if (changed.length <= MOST_SUBJECTS) return changed;
    const note = `${figure(changed.length)} differ: ${listed(changed.map(({ subject }) => subject))}.`;
    return [{ subject: title, before: String(before.size), after: String(after.size), note }];
  };
}

/** An aspect that has one value, or none. */
export function value(subject: string, read: (resources: Resources) => string | undefined): Aspect {
  return values(subject, (resources) => [[subject, read(resources) ?? NONE]]);
}

/** Joins the clauses that apply into a sentence. */
export function sentence(...clauses: (string | false)[]): string {
  return `${clauses.filter(Boolean).join("; ")}.`;
}

function describeMembers(added: string[], removed: string[]): string {
  return sentence(
    added.length > 0 && `${figure(added.length)} added: ${listed(added)}`,
    removed.length > 0 && `${figure(removed.length)} removed: ${listed(removed)}`,
  );
}

function without(names: readonly string[], others: readonly string[]): string[] {
  const excluded = new Set(others);
  return names.filter((name) => !excluded.has(name));
}
