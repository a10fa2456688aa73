export type Group<T> = [first: T, ...others: T[]];

/** Gathers the items whose keys are equal as JSON, in the order of their first appearance. */
export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => unknown): Group<T>[] {
  const groups = new Map<string, Group<T>>();
  for (const item of items) {
    const key = JSON.stringify([keyOf(item)]);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
