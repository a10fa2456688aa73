import { distance } from "fastest-levenshtein";

/** The Levenshtein distance, except that swapping two letters is one edit. */
export function editsBetween(first: string, second: string): number {
  const edits = distance(first, second);
  return edits === 2 && isAnagram(first, second) ? 1 : edits;
}

export function isAnagram(first: string, second: string): boolean {
  const letters = (text: string): string => Array.from(text).sort().join("");
  return letters(first) === letters(second);
}
