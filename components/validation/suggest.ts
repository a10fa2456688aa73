import { closest, distance } from "fastest-levenshtein";
import { LONGEST_SHOWN } from "../util/text";

/** Proposes the candidate that was probably meant, and lists them all when none is near and they are few. */
export function suggest(typed: string, candidates: readonly string[]): string {
  const byLowerCase = new Map(candidates.map((candidate) => [candidate.toLowerCase(), candidate]));
  const wanted = typed.slice(0, LONGEST_SHOWN).toLowerCase();
  if (byLowerCase.size === 0) return "There are none.";
  const nearest = closest(wanted, [...byLowerCase.keys()]);
  const isNear = distance(wanted, nearest) <= Math.max(2, nearest.length / 3);
  return isNear || candidates.length > 25
    ? `Did you mean "${byLowerCase.get(nearest) ?? nearest}"?`
    : `Choose from: ${candidates.join(", ")}.`;
}
