// Lists the fields that differ, whether of a stack file or of a resource.
import { isRecord } from "../../../components/util/collections";
import { formatPath } from "../../../components/util/paths";
import { code, type Entry, type Importance } from "./document";
import { groupsOf, type Group } from "./groups";
import { show, showDifference } from "./values";
import { figure, listed } from "./words";

/** More fields than this that are alike share one line. */
const MAX_APART = 3;
const MAX_NAMED = 10;

/** The missing side of an addition or a removal is null. */
export interface Field {
  readonly path: readonly string[];
  readonly old: unknown;
  readonly new: unknown;
}

export function fieldEntries(fields: readonly Field[], importance: Importance): Entry[] {
  const apart = (field: Field): Entry => fieldEntry(formatPath(field.path), field, importance);
  const alike = (group: Group<Field>): Entry =>
    fieldEntry(listed(group.map(({ path }) => formatPath(path))), group[0], importance);
  const siblings = groupsOf(fields, (field) =>
    field.old === null || field.new === null ? parentOf(field) : field.path,
  );
  const isMany = (group: Group<Field>): boolean => group.length > MAX_APART;
  const others = siblings.filter((group) => !isMany(group)).flat();
  return [
    ...siblings.filter(isMany).map(siblingsEntry),
    ...groupsOf(others, (field) => [field.path.at(-1), field.old, field.new]).flatMap((group) =>
      isMany(group) ? [alike(group)] : group.map(apart),
    ),
  ];
}

export function fieldEntry(label: string, field: Pick<Field, "old" | "new">, importance: Importance): Entry {
  if (field.old === null && isRecord(field.new)) return { text: `${label}: added ${show(field.new)}` };
  if (field.new === null && isRecord(field.old)) return { text: `${label}: removed ${show(field.old)}` };
  const { summary, lines = [] } = showDifference(field.old, field.new);
  return { text: `${label}: ${summary}`, details: code(importance, "diff", lines) };
}

/** Such as `users: 40 added; user17 has sudo`. */
function siblingsEntry(siblings: Group<Field>): Entry {
  const added = siblings.filter(({ old }) => old === null);
  const removed = siblings.filter(({ old }) => old !== null);
  const phrases = [
    added.length > 0 && `${figure(added.length)} added${added.length > MAX_NAMED ? "" : ` (${namesOf(added)})`}`,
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
  return listed(
    fields.map(({ path }) => path.at(-1) ?? ""),
    MAX_NAMED,
  );
}
