// The edited keys, each with what it does.
import { USERS_FILE } from "../../../components/platform/users-file/channel";
import { isRecord, own } from "../../../components/util/collections";
import { counted, listed } from "../../../components/util/prose";
import { SECRET_MASK } from "../../../components/util/text";
import type { Properties } from "../../offline/values";
import { idOf } from "../../offline/changes/change";
import type { Edit, GatedChange, PlanReport } from "../report";
import { MAX_TRACED_KEYS, type Attribution, type Cause } from "./attribution";
import { describeEffect, effectOfEdit, effectWithoutEdit } from "./derived";
import { Importance, list, paragraphs, section, type Block, type Entry } from "./document";
import { fieldEntries, type Field } from "./fields";
import { groupsOf } from "./groups";

const NO_EDITS_SAVED = "The saved plan is from a release that did not record its keys, so the edits are not known.";
const FROM_PROGRAM = "A change of the program, or of a file that it reads";

export function editSection(report: PlanReport, attribution: Attribution): Block[] {
  const { source, changes, edits } = report;
  if (!changes) return [];
  const withoutEdits = (introduction: string, blocks: Block[]): Block[] =>
    section("Changes", [...paragraphs(introduction), ...(changes.length > 0 ? blocks : paragraphs("No changes."))]);
  if (source?.against?.isNewStack) return withoutEdits("This stack is new.", paragraphs(describeEffect(changes)));
  if (!edits) return withoutEdits(NO_EDITS_SAVED, effectWithoutEdit(changes));
  if (edits.length === 0) {
    return withoutEdits("No key was edited.", list(Importance.Edit, [causeEntry({ keys: [] }, changes)]));
  }

  const byKey = editsByKey(edits, report);
  const limit = `Changes are traced to single keys only when at most ${MAX_TRACED_KEYS} keys were edited.`;
  return section("Edits", [
    ...list(Importance.Edit, editEntries(byKey, changes, attribution)),
    ...paragraphs(byKey.size > MAX_TRACED_KEYS && changes.length > 0 ? limit : undefined),
  ]);
}

/** Each key with its own effect, the gravest first. Then come the changes that no single key explains. */
function editEntries(
  byKey: ReadonlyMap<string, Field[]>,
  changes: readonly GatedChange[],
  attribution: Attribution,
): Entry[] {
  const allKeys = [...byKey.keys()];
  const causeOf = (change: GatedChange): Cause => attribution.get(idOf(change)) ?? { keys: allKeys, orProgram: true };
  const effects = groupsOf(changes, causeOf).map((group) => ({ cause: causeOf(group[0]), group }));
  const ofOneKey = effects.filter(({ cause }) => cause.keys.length === 1 && !cause.orProgram);
  const ofSeveral = effects.filter((effect) => !ofOneKey.includes(effect));
  const effectOf = (key: string, fields: readonly Field[]): Block[] => {
    const alone = ofOneKey.find(({ cause }) => cause.keys.includes(key));
    if (alone) return effectOfEdit(alone.group);
    return ofSeveral.some(({ cause }) => cause.keys.includes(key)) ? [] : noEffect(fields);
  };
  // The changes are sorted by impact already.
  const keysInOrder = new Set([...ofOneKey.flatMap(({ cause }) => cause.keys), ...allKeys]);
  return [
    ...[...keysInOrder].map((key) => {
      const fields = byKey.get(key) ?? [];
      return keyEntry(key, fields, effectOf(key, fields));
    }),
    ...ofSeveral.map(({ cause, group }) => causeEntry(cause, group)),
  ];
}

/** Groups edits by their top-level key. */
export function editsByKey(
  edits: readonly Edit[],
  { config, usersFromFile }: Pick<PlanReport, "config" | "usersFromFile">,
): Map<string, Field[]> {
  const edited = { ...config, [USERS_FILE]: usersFromFile };
  const fields = edits.map((edit) => ({ ...edit, path: stepsOf(edit.path, edited) }));
  return new Map(groupsOf(fields, ({ path }) => path[0]).map((group) => [group[0].path[0], group]));
}

/** A key may hold a dot, as `jane.doe` does, so a path is split only where the config has a map. */
function stepsOf(path: string, config: Properties): [string, ...string[]] {
  const [first = path, ...rest] = path.split(".");
  const stepsIn = (map: unknown, parts: readonly string[]): string[] => {
    const keyUpTo = (last: number): string => parts.slice(0, last + 1).join(".");
    const valueUpTo = (last: number): unknown => (isRecord(map) ? own(map, keyUpTo(last)) : undefined);
    const last = parts.findLastIndex((_, index) => isRecord(valueUpTo(index)));
    const below = parts.slice(last + 1);
    return last >= 0 && below.length > 0 ? [keyUpTo(last), ...stepsIn(valueUpTo(last), below)] : [parts.join(".")];
  };
  return rest.length === 0 ? [first] : [first, ...stepsIn(own(config, first), rest)];
}

function keyEntry(key: string, fields: readonly Field[], effect: readonly Block[]): Entry {
  const entries = fieldEntries(fields, Importance.Edit);
  const [only, another] = entries;
  if (only && !another) return { text: only.text, isHeadline: true, details: [...(only.details ?? []), ...effect] };
  const text = `${key}: ${counted(fields.length, "edit")}`;
  return { text, isHeadline: true, details: [...list(Importance.Edit, entries), ...effect] };
}

function noEffect(fields: readonly Field[]): Block[] {
  return paragraphs(
    JSON.stringify(fields).includes(SECRET_MASK)
      ? "No resource visibly changes, but a change within a masked value may not show."
      : "This changes no resource.",
  );
}

function causeEntry({ keys, orProgram }: Cause, changes: readonly GatedChange[]): Entry {
  const edits = keys.length === 1 ? `The edit of ${listed(keys)}` : `The edits of ${listed(keys)} together`;
  const text = keys.length === 0 ? FROM_PROGRAM : `${edits}${orProgram ? ", or a change of the program" : ""}`;
  return {
    text,
    isHeadline: true,
    details: keys.length === 0 || orProgram ? effectWithoutEdit(changes) : effectOfEdit(changes),
  };
}
