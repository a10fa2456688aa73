import { isDeepStrictEqual } from "node:util";
import { isRecord, own, sortedUnique } from "../../../components/util/collections";
import type { Path } from "../../../components/util/paths";

/** A value before and after a change. The missing side of an addition or a removal is undefined. */
export interface Difference {
  readonly path: Path;
  /** The path as Pulumi spells it, with an index in place of each list entry's name. Default: `path`. */
  readonly position?: Path;
  readonly old: unknown;
  readonly next: unknown;
}

type Located = Required<Difference>;
type NamedList = ReadonlyMap<string, { readonly index: number; readonly entry: unknown }>;

/** The smallest parts in which two values differ. List entries are matched by name, if each has a unique one. */
export function differences(old: unknown, next: unknown): Difference[] {
  return partsOf({ path: [], position: [], old, next });
}

function partsOf(found: Located): Located[] {
  // Providers treat a null as a missing value.
  const whole = { ...found, old: found.old ?? undefined, next: found.next ?? undefined };
  if (isDeepStrictEqual(whole.old, whole.next)) return [];
  return partsOfMaps(whole) ?? partsOfNamedLists(whole) ?? [whole];
}

/** An added or removed map is searched too, because each of its fields may matter. */
function partsOfMaps({ path, position, old = {}, next = {} }: Located): Located[] | undefined {
  if (!isRecord(old) || !isRecord(next)) return undefined;
  const keys = sortedUnique([...Object.keys(old), ...Object.keys(next)]);
  if (keys.length === 0) return undefined;
  return keys.flatMap((key) =>
    partsOf({ path: [...path, key], position: [...position, key], old: own(old, key), next: own(next, key) }),
  );
}

/** An entry is added or removed as a whole. Lists that differ only in their order have no smaller parts. */
function partsOfNamedLists({ path, position, old = [], next = [] }: Located): Located[] | undefined {
  const before = byName(old);
  const after = byName(next);
  if (!before || !after) return undefined;
  const parts = sortedUnique([...before.keys(), ...after.keys()]).flatMap((name) => {
    const was = before.get(name);
    const is = after.get(name);
    const index = (is ?? was)?.index ?? 0;
    const entry = { path: [...path, name], position: [...position, index], old: was?.entry, next: is?.entry };
    return was && is ? partsOf(entry) : [entry];
  });
  return parts.length > 0 ? parts : undefined;
}

function byName(list: unknown): NamedList | undefined {
  if (!Array.isArray(list)) return undefined;
  const named = new Map(
    list.flatMap((entry: unknown, index) =>
      isRecord(entry) && typeof entry.name === "string" ? [[entry.name, { index, entry }] as const] : [],
    ),
  );
  return named.size === list.length ? named : undefined;
}
