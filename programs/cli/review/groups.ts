import { groupBy } from "../../../components/util/collections";

export type Group<T> = [first: T, ...others: T[]];

/** Gathers the items whose keys are equal as JSON, in the order of their first appearance. */
export function groupsOf<T>(items: readonly T[], keyOf: (item: T) => unknown): Group<T>[] {
  return [...groupBy(items, (item) => JSON.stringify([keyOf(item)])).values()] as Group<T>[];
}
