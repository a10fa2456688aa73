import { isDeepStrictEqual } from "node:util";
import { isRecord, own, sortedUnique } from "../../../components/util/collections";
import type { Path } from "../../../components/util/paths";

/** A value before and after a change. The missing side of an addition or a removal is undefined. */
export interface Difference {
  readonly path: Path;
  readonly old: unknown;
  readonly next: unknown;
}

/** The smallest parts in which two values differ. List entries are matched by name, if each has a unique one. */
export function differences(old: unknown, next: unknown, path: Path = []): Difference[] {
  if (isDeepStrictEqual(old, next)) return [];
  const [before, after] = [old, next].map(asMap);
  const keys = sortedUnique(Object.keys({ ...before, ...after }));
  // A named entry is added or removed as a whole. Any other map is searched, because each of its fields may matter.
  const isWholeEntry = [old, next].includes(undefined) && isRecord(old ?? next) && "name" in ((old ?? next) as object);
  if (!before || !after || isWholeEntry || keys.length === 0) return [{ path, old, next }];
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
