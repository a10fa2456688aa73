export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Orders by code unit, so that the result is the same in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** A map's entries in key order, so that nothing depends on the order in which they were written. */
export function sortedEntries<T>(map: Readonly<Record<string, T>> | undefined): [string, T][] {
  // Without a function, `sort` orders strings as `compareText` does, and much faster.
  return Object.keys(map ?? {})
    .sort()
    .map((key) => [key, map?.[key] as T]);
}

export function mapValues<T, U>(
  map: Readonly<Record<string, T>> | undefined,
  convert: (value: T, key: string) => U,
): Record<string, U> {
  const entries = sortedEntries(map);
  // An assignment to this key would set the prototype. For any other, it is several times faster than `fromEntries`.
  if (map && Object.hasOwn(map, "__proto__"))
    return Object.fromEntries(entries.map(([key, value]) => [key, convert(value, key)]));
  const converted: Record<string, U> = {};
  for (const [key, value] of entries) converted[key] = convert(value, key);
  return converted;
}

export function mapKeys<T>(map: Readonly<Record<string, T>>, convert: (key: string) => string): Record<string, T> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [convert(key), value]));
}

/** Looks up a key that a user wrote, which could be `constructor`. */
export function own<T>(map: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return map && Object.hasOwn(map, key) ? map[key] : undefined;
}

/** Looks up a key that an earlier check or step guarantees. */
export function required<T>(map: Readonly<Record<string, T>>, key: string): T {
  const value = own(map, key);
  if (value === undefined) throw new Error(`"${key}" is missing from ${Object.keys(map).join(", ")}.`);
  return value;
}

export function sortedUnique<T extends string>(items: Iterable<T>): T[] {
  return [...new Set(items)].sort(compareText);
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The item of a list that has exactly one. */
export function only<T>(items: readonly T[]): T | undefined {
  return items.length === 1 ? items[0] : undefined;
}

/** Each item whose key an earlier item has, paired with that earlier item. */
export function repeats<T>(items: readonly T[], keyOf: (item: T) => string): [repeat: T, first: T][] {
  const firsts = new Map<string, T>();
  return items.flatMap((item): [T, T][] => {
    const first = firsts.get(keyOf(item));
    if (first !== undefined) return [[item, first]];
    firsts.set(keyOf(item), item);
    return [];
  });
}

/** Merges as Helm does: maps key by key, while any other value replaces what was there. */
export function mergeDeep(base: Record<string, unknown>, overrides: Record<string, unknown>): Record<string, unknown> {
  const merged = mapValues(overrides, (value, key) => {
    const previous = own(base, key);
    return isRecord(previous) && isRecord(value) ? mergeDeep(previous, value) : value;
  });
  return { ...base, ...merged };
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) cached(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** The map's value for a key, which is computed and stored first if there is none. */
export function cached<Key, T>(map: Map<Key, T>, key: Key, compute: () => NoInfer<T>): T {
  if (!map.has(key)) map.set(key, compute());
  return map.get(key) as T;
}
