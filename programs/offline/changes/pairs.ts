// Finds the resource of the old plan that each resource of the new plan continues, as Pulumi's engine does.
import { urnWithinStack } from "../values";
import type { Comparable } from "./change";

/** One resource in both plans. */
export interface Pair {
  readonly old: Comparable;
  readonly next: Comparable;
}

export interface Matching {
  readonly kept: Pair[];
  readonly created: Comparable[];
  readonly deleted: Comparable[];
  /** Each resource whose alias names an old resource that another one already continues. */
  readonly rivals: Pair[];
}

/** URNs are compared without the stack's name, so that plans of different stacks can be compared. */
export function matchResources(oldResources: readonly Comparable[], newResources: readonly Comparable[]): Matching {
  const before = new Map(oldResources.map((old) => [urnWithinStack(old.urn), old]));
  const unclaimed = new Set(before.values());
  const keepsItsUrn = ({ urn }: Comparable): number => Number(before.has(urnWithinStack(urn)));
  const matching: Omit<Matching, "deleted"> = { kept: [], created: [], rivals: [] };

  for (const next of newResources.toSorted((a, b) => keepsItsUrn(b) - keepsItsUrn(a))) {
    const [old] = [next.urn, ...(next.aliases ?? [])].flatMap((urn) => before.get(urnWithinStack(urn)) ?? []);
    if (!old) matching.created.push(next);
    else if (unclaimed.delete(old)) matching.kept.push({ old, next });
    else matching.rivals.push({ old, next });
  }
  return { ...matching, deleted: [...unclaimed] };
}
