// Lists the fields that differ, whether of a stack file or of a resource.
import { isRecord } from "../../../components/util/collections";
import { formatPath } from "../../../components/util/paths";
import { figure, listed, MAX_LISTED } from "../../../components/util/prose";
import { code, fold, Importance, list, type Entry } from "./document";
import { groupsOf, type Group } from "./groups";
import { show, showDifference } from "./values";

/** More additions and removals than this in one map are counted. */
const MAX_SIBLINGS = 8;
/** More fields than this with the same name and values share one line. */
const MAX_ALIKE = 3;

/** The missing side of an addition or a removal is null. */
export interface Field {
  readonly path: readonly string[];
  readonly old: unknown;
  readonly new: unknown;
}

export function fieldEntries(fields: readonly Field[], importance: Importance): Entry[] {
  const apart = (field: Field): Entry => fieldEntry(formatPath(field.path), field, importance);
  const withAllFolded = (entry: Entry, group: readonly Field[]): Entry => {
    // A resource's fields are in a fold already, where they would only repeat the edit.
    if (importance === Importance.Derived) return entry;
    const all = fold(`All ${figure(group.length)}`, list(Importance.Derived, group.map(apart)), []);
    return { ...entry, details: [...(entry.details ?? []), ...all] };
  };
  const alike = (group: Group<Field>): Entry[] => {
    if (group.length <= MAX_ALIKE) return group.map(apart);
    const entry = fieldEntry(listed(group.map(({ path }) => formatPath(path))), group[0], importance);
    return [group.length > MAX_LISTED ? withAllFolded(entry, group) : entry];
  };
  const siblings = groupsOf(fields, (field) => (field.old === null || field.new === null ? parentOf(field) : field));
  const counted = siblings.filter(({ length }) => length > MAX_SIBLINGS);
  const others = siblings.filter(({ length }) => length <= MAX_SIBLINGS).flat();
  return [
    ...counted.map((group) => withAllFolded(siblingsEntry(group), group)),
    ...groupsOf(others, (field) => [field.path.at(-1), field.old, field.new]).flatMap(alike),
  ];
}

export function fieldEntry(label: string, field: Pick<Field, "old" | "new">, importance: Importance): Entry {
  const entry = field.old ?? field.new;
  if (isRecord(entry) && (field.old === null || field.new === null)) {
    const content = Object.keys(entry).length > 0 ? ` ${show(entry)}` : "";
    return { text: `${label}: ${field.old === null ? "added" : "removed"}${content}` };
  }
  const { summary, lines = [] } = showDifference(field.old, field.new);
  return { text: `${label}: ${summary}`, details: code(importance, "diff", lines) };
}

/** Such as `users: 40 added; user17 has sudo`. */
function siblingsEntry(siblings: Group<Field>): Entry {
  const added = siblings.filter(({ old }) => old === null);
  const removed = siblings.filter(({ old }) => old !== null);
  const phrases = [
    added.length > 0 && `${figure(added.length)} added${added.length > MAX_SIBLINGS ? "" : ` (${namesOf(added)})`}`,
    removed.length > 0 && `${figure(removed.length)} removed (${namesOf(removed)})`,
    ...flagsOf(added),
  ];
  return { text: [parentOf(siblings[0]), phrases.filter(Boolean).join("; ")].filter(Boolean).join(": ") };
}

/** What is switched on in new entries, which a count alone would hide. */
function flagsOf(added: readonly Field[]): string[] {
  const flags = added.flatMap((field) =>
    Object.entries(isRecord(field.new) ? field.new : {})
      .filter(([, value]) => value === true || value === "true")
      .map(([flag]) => ({ ...field, flag })),
  );
  return groupsOf(flags, ({ flag }) => flag).map(
    (group) => `${namesOf(group)} ${group.length === 1 ? "has" : "have"} ${group[0].flag}`,
  );
}

function parentOf({ path }: Field): string {
  return formatPath(path.slice(0, -1));
}

function namesOf(fields: readonly Field[]): string {
  return listed(fields.map(({ path }) => path.at(-1) ?? ""));
}
