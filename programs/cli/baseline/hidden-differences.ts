// Two masked values look the same. What differs behind the masks is found apart, and added without its values.
import { repeats } from "../../../components/util/collections";
import { SECRET_MASK } from "../../../components/util/text";
import { idOf } from "../../offline/changes/change";
import { IMPACTS, type Change } from "../../offline/changes/compare";
import type { Edit } from "../report";

/** Shows of a change or an edit only whether something was added, removed or altered. */
export function withMaskedValues<T extends { old: unknown; new: unknown }>(change: T): T {
  return { ...change, old: change.old === null ? null : SECRET_MASK, new: change.new === null ? null : SECRET_MASK };
}

/** Keeps the most severe first. A resource that is only now created has nothing else to report. */
export function mergeChanges(visible: Change[], hidden: Change[]): Change[] {
  const created = new Set(visible.filter(({ action }) => action === "create").map(({ urn }) => urn));
  const ofExisting = hidden.filter(({ urn }) => !created.has(urn));
  const merged = merge(visible, ofExisting, idOf);
  return merged.sort((a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact));
}

export function mergeEdits(visible: Edit[], hidden: Edit[]): Edit[] {
  return merge(visible, hidden, ({ path }) => path);
}

function merge<T>(visible: T[], hidden: T[], keyOf: (item: T) => string): T[] {
  const repeated = new Set(repeats([...visible, ...hidden], keyOf).map(([repeat]) => repeat));
  return [...visible, ...hidden.filter((item) => !repeated.has(item))];
}
