// What follows from an edit: a sentence that sums it up, and the harmless changes in groups.
import type { GatedChange } from "../report";
import { fold, Importance, list, paragraphs, series, type Block, type Entry } from "./document";
import { fieldEntries, fieldEntry } from "./fields";
import { groupsOf, type Group } from "./groups";
import { isNotable } from "./notable-changes";
import { capitalized, counted, figure, listed, shortName, standingOf } from "./words";

const ACTIONS: readonly GatedChange["action"][] = ["delete", "replace", "create", "update"];

export function effectBlocks(changes: readonly GatedChange[]): Block[] {
  const harmless = changes.filter((change) => !isNotable(change));
  const summary = `${counted(resourcesOf(harmless).length, "resource")} with safe changes`;
  return [...paragraphs(describeEffect(changes)), ...fold(summary, list(Importance.Derived, derivedEntries(harmless)))];
}

/** Such as `Replaces 1 resource and updates 39 in place. 1 change is blocked.` */
export function describeEffect(changes: readonly GatedChange[]): string {
  const actions = ACTIONS.map((action) => ({
    action,
    count: resourcesOf(changes.filter((change) => change.action === action)).length,
  }))
    .filter(({ count }) => count > 0)
    .map(({ action, count }, index) => {
      const amount = index === 0 ? counted(count, "resource") : figure(count);
      return `${action}s ${amount}${action === "update" ? " in place" : ""}`;
    });
  const standings = groupsOf(
    changes.filter(({ impact }) => impact !== "safe"),
    standingOf,
  ).map((group) => `${figure(group.length)} ${standingOf(group[0])}`);
  const warning = standings.length > 0 ? ` Not safe: ${standings.join(", ")}.` : "";
  return `${capitalized(listed(actions))}.${warning}`;
}

function resourcesOf(changes: readonly GatedChange[]): string[] {
  return [...new Set(changes.map(({ urn }) => urn))];
}

function derivedEntries(changes: readonly GatedChange[]): Entry[] {
  const whole = changes.filter(({ path }) => path === "");
  // The same field often lies at different depths, as `tags.owner` does.
  const alike = groupsOf(
    changes.filter(({ path }) => path !== ""),
    (change) => [change.action, endOfPath(change), change.old, change.new],
  );
  const isShared = (group: Group<GatedChange>): boolean => resourcesOf(group).length > 1;
  const others = alike.filter((group) => !isShared(group)).flat();
  return [
    ...ACTIONS.flatMap((action) =>
      groupsOf(
        whole.filter((change) => change.action === action),
        ({ reason }) => reason,
      ).map(wholeResourcesEntry),
    ),
    ...alike.filter(isShared).map(sharedFieldEntry),
    ...groupsOf(others, ({ action, urn }) => [action, urn]).map(oneResourceEntry),
  ];
}

function wholeResourcesEntry(group: Group<GatedChange>): Entry {
  const [{ action, urn, reason }] = group;
  if (group.length === 1) return { text: `${action} ${shortName(urn)}. ${reason}` };
  return { text: `${action} ${counted(group.length, "resource")}. ${reason}`, details: namesOf(group) };
}

function sharedFieldEntry(group: Group<GatedChange>): Entry {
  const [first] = group;
  const path = group.every((change) => change.path === first.path) ? first.path : endOfPath(first);
  const label = `${first.action} ${counted(resourcesOf(group).length, "resource")}, ${path}`;
  const { text, details = [] } = fieldEntry(label, first, Importance.Derived);
  return { text, details: [...details, ...reasonsOf(group), ...namesOf(group)] };
}

function oneResourceEntry(group: Group<GatedChange>): Entry {
  const label = `${group[0].action} ${shortName(group[0].urn)}`;
  const fields = fieldEntries(
    group.map((change) => ({ ...change, path: change.path.split(".") })),
    Importance.Derived,
  );
  const [only, another] = fields;
  return only && !another
    ? { text: `${label}, ${only.text}`, details: [...(only.details ?? []), ...reasonsOf(group)] }
    : { text: label, details: [...reasonsOf(group), ...list(Importance.Derived, fields)] };
}

function reasonsOf(changes: readonly GatedChange[]): Block[] {
  return paragraphs([...new Set(changes.map(({ reason }) => reason))].join(" "));
}

function namesOf(changes: readonly GatedChange[]): Block[] {
  return series(Importance.Derived, resourcesOf(changes).map(shortName));
}

function endOfPath({ path }: GatedChange): string {
  return path.split(".").slice(-2).join(".");
}
