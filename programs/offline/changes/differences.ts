import { isDeepStrictEqual } from "node:util";
import { isRecord, own, sortedUnique } from "../../../components/util/collections";
import type { Path } from "../../../components/util/paths";

export interface Difference {
  readonly path: Path;
  /** Undefined where there was, or will be, no value. */
  readonly old: unknown;
  readonly next: unknown;
}

/** The smallest parts in which two values differ. Entries of a list are told apart by their names, where they have them. */
export function differences(old: unknown, next: unknown, path: Path = []): Difference[] {
  if (isDeepStrictEqual(old, next)) return [];
  const [before, after] = [asMap(old), asMap(next)];
  // An entry of a list comes or goes whole. A map that does is looked into, because its fields may each matter.
  const isEntry = [old, next].includes(undefined) && isRecord(old ?? next) && "name" in ((old ?? next) as object);
  if (!before || !after || isEntry || Object.keys({ ...before, ...after }).length === 0) return [{ path, old, next }];
  const keys = sortedUnique(Object.keys({ ...before, ...after }));
  return keys.flatMap((key) => differences(own(before, key), own(after, key), [...path, key]));
}

function asMap(value: unknown): Record<string, unknown> | undefined {
  if (value === undefined) return {};
  if (!Array.isArray(value)) return isRecord(value) ? value : undefined;
  const entries = value.flatMap((entry: unknown) =>
    isRecord(entry) && typeof entry.name === "string" ? [[entry.name, entry] as const] : [],
  );
  const byName = Object.fromEntries(entries);
  return Object.keys(byName).length === value.length ? byName : undefined;
}
