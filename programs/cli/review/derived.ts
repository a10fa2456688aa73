// What follows from an edit: a sentence that sums it up, and the safe changes in groups.
import { counted, figure, listed } from "../../../components/util/prose";
import { PLAIN_REASONS } from "../../offline/changes/classify";
import type { GatedChange } from "../report";
import { fold, Importance, list, paragraphs, series, type Block, type Entry } from "./document";
import { fieldEntries, fieldEntry } from "./fields";
import { groupsOf, type Group } from "./groups";
import { isNotable } from "./notable-changes";
import { capitalized, shortName, shortType, standingOf, withImpact } from "./words";

const ACTIONS: readonly GatedChange["action"][] = ["delete", "replace", "create", "update"];
/** More resources than this are counted by type where there is no room for their names. */
const MAX_NAMED = 3;
const MAX_TYPES = 5;
const MAX_UNFOLDED = 10;

/** The effect of an edit. The edit itself shows the new values, so its safe changes are only there to look up. */
export function effectOfEdit(changes: readonly GatedChange[]): Block[] {
  const safe = changes.filter((change) => !isNotable(change));
  const rows = list(Importance.Derived, detailedEntries(safe));
  // An outline names no field, so a reason such as "The workers keep running" would be read of the whole resource.
  const notable = new Set(resourcesOf(changes.filter(isNotable)));
  const whollySafe = safe.filter(({ urn }) => !notable.has(urn));
  const outline = list(Importance.Derived, byActionAndResources(whollySafe).map(countedEntry));
  return [...paragraphs(describeEffect(changes)), ...fold(foldSummary(safe), rows, outline)];
}

/** Changes that no edit explains, so that their rows are all that a reviewer has. */
export function effectWithoutEdit(changes: readonly GatedChange[]): Block[] {
  const safe = changes.filter((change) => !isNotable(change));
  const entries = detailedEntries(safe);
  const rows = list(Importance.Derived, entries);
  const shown = entries.length > MAX_UNFOLDED ? fold(foldSummary(safe), rows) : rows;
  return [...paragraphs(describeEffect(changes)), ...shown];
}

/** Such as `Replaces 1 resource and updates 39 in place. 1 change interrupts (blocked).` */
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
  const impacts = groupsOf(
    changes.filter(({ impact }) => impact !== "safe"),
    (change) => [change.impact, standingOf(change)],
  ).map((group) => `${withImpact(group.length, group[0].impact)}${standingOf(group[0])}.`);
  return [`${capitalized(listed(actions))}.`, ...impacts].join(" ");
}

function foldSummary(safe: readonly GatedChange[]): string {
  return `Safe changes of ${counted(resourcesOf(safe).length, "resource")}`;
}

function resourcesOf(changes: readonly GatedChange[]): string[] {
  return [...new Set(changes.map(({ urn }) => urn))];
}

function byActionAndReason(changes: readonly GatedChange[]): Group<GatedChange>[] {
  const inOrder = changes.toSorted((a, b) => ACTIONS.indexOf(a.action) - ACTIONS.indexOf(b.action));
  return groupsOf(inOrder, ({ action, reason }) => [action, reason]);
}

/** Reasons that concern the very same resources share a row. */
function byActionAndResources(changes: readonly GatedChange[]): Group<GatedChange>[] {
  return groupsOf(byActionAndReason(changes), (group) => [group[0].action, resourcesOf(group).sort()]).map(
    ([first, ...others]) => [...first, ...others.flat()],
  );
}

/** Such as `update 11 resources (8 MetricAlert, 2 AgentPool and 1 Vault)`. */
function countedEntry(group: Group<GatedChange>): Entry {
  const urns = resourcesOf(group);
  const types = groupsOf(urns, shortType)
    .sort((a, b) => b.length - a.length)
    .map((ofType) => `${figure(ofType.length)} ${shortType(ofType[0])}`);
  const shown = types.length > MAX_TYPES ? [...types.slice(0, MAX_TYPES), "others"] : types;
  const resources =
    urns.length > MAX_NAMED ? `${counted(urns.length, "resource")} (${listed(shown)})` : listed(urns.map(shortName));
  return { text: withReasons(`${group[0].action} ${resources}`, group) };
}

function detailedEntries(changes: readonly GatedChange[]): Entry[] {
  // The same field often lies at different depths, as `tags.owner` does.
  const alike = groupsOf(
    changes.filter(({ path }) => path !== ""),
    (change) => [change.action, endOfPath(change), change.old, change.new, change.reason],
  );
  const isShared = (group: Group<GatedChange>): boolean => resourcesOf(group).length > 1;
  const others = alike.filter((group) => !isShared(group)).flat();
  return [
    ...byActionAndReason(changes.filter(({ path }) => path === "")).map(wholeResourcesEntry),
    ...alike.filter(isShared).map(sharedFieldEntry),
    ...groupsOf(others, ({ action, urn }) => [action, urn]).map(oneResourceEntry),
  ];
}

function wholeResourcesEntry(group: Group<GatedChange>): Entry {
  const [{ action, urn }] = group;
  if (group.length === 1) return { text: withReasons(`${action} ${shortName(urn)}`, group) };
  return { text: withReasons(`${action} ${counted(group.length, "resource")}`, group), details: namesOf(group) };
}

function sharedFieldEntry(group: Group<GatedChange>): Entry {
  const [first] = group;
  const path = group.every((change) => change.path === first.path) ? first.path : endOfPath(first);
  const label = `${first.action} ${counted(resourcesOf(group).length, "resource")}, ${path}`;
  const { text, details = [] } = fieldEntry(label, first, Importance.Derived);
  return { text, details: [...details, ...paragraphs(...reasonsOf(group)), ...namesOf(group)] };
}

function oneResourceEntry(group: Group<GatedChange>): Entry {
  const label = `${group[0].action} ${shortName(group[0].urn)}`;
  const reasons = paragraphs(reasonsOf(group).join(" "));
  const fields = fieldEntries(
    group.map((change) => ({ ...change, path: change.path.split(".") })),
    Importance.Derived,
  );
  const [only, another] = fields;
  return only && !another
    ? { text: `${label}, ${only.text}`, details: [...(only.details ?? []), ...reasons] }
    : { text: label, details: [...reasons, ...list(Importance.Derived, fields)] };
}

/** The reasons that say more than the action does. */
function reasonsOf(changes: readonly GatedChange[]): string[] {
  return [...new Set(changes.map(({ reason }) => reason))].filter((reason) => !PLAIN_REASONS.includes(reason));
}

function withReasons(text: string, changes: readonly GatedChange[]): string {
  return [text, reasonsOf(changes).join(" ")].filter(Boolean).join(". ");
}

function namesOf(changes: readonly GatedChange[]): Block[] {
  return series(Importance.Derived, resourcesOf(changes).map(shortName));
}

function endOfPath({ path }: GatedChange): string {
  return path.split(".").slice(-2).join(".");
}
