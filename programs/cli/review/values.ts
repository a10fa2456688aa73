// Shows a value, and the part in which two values differ.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../components/util/collections";
import { counted, listed } from "../../../components/util/prose";

/** Values up to this length are shown whole, side by side. */
const SHORT = 60;
const LONGEST_TEXT = 160;
const LONGEST_VALUE = 400;
/** How many equal characters are shown on each side of a difference. */
const CONTEXT = 20;

export interface ShownDifference {
  readonly summary: string;
  /** For text of several lines: those that were removed and added, each after a `-` or a `+`. */
  readonly lines?: readonly string[];
}

/** A value on one line, as in YAML's flow style. */
export function show(value: unknown): string {
  if (value === null || value === undefined) return "(none)";
  if (typeof value === "string") return quoted(clipped(value, LONGEST_TEXT));
  if (Array.isArray(value)) return clipped(`[${value.map(show).join(", ")}]`, LONGEST_VALUE);
  if (!isRecord(value)) return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${show(field)}`);
  return clipped(`{${fields.join(", ")}}`, LONGEST_VALUE);
}

/** Drops the middle of a long text, because ids and paths differ at their ends. */
export function clipped(text: string, max: number): string {
  return text.length > max ? `${text.slice(0, max / 2)}...${text.slice(-max / 2)}` : text;
}

export function showDifference(old: unknown, next: unknown): ShownDifference {
  if (isDeepStrictEqual(old, next)) return { summary: "changed, in a part that is masked" };
  const before = old ?? emptyLike(next);
  const after = next ?? emptyLike(old);
  if (typeof before === "string" && typeof after === "string") {
    if ([before, after].some((text) => text.trim().includes("\n"))) return lineDifference(before, after);
    if (before && after) return { summary: textDifference(before, after) };
  }
  const isShort = [old, next].every((value) => show(value).length <= SHORT);
  if (!isShort && Array.isArray(before) && Array.isArray(after)) return { summary: listDifference(before, after) };
  if (!isShort && isRecord(old) && isRecord(next)) return { summary: mapDifference(old, next) };
  return { summary: `${show(old)} -> ${show(next)}` };
}

function emptyLike(value: unknown): unknown {
  if (typeof value === "string") return "";
  return Array.isArray(value) ? [] : null;
}

/** Quotes text that could be taken for another type, or whose ends would be unclear. */
function quoted(text: string): string {
  const isPlain = /^[\w./:@=+-]+$/.test(text) && Number.isNaN(Number(text)) && !/^(true|false|null)$/.test(text);
  return isPlain ? text : JSON.stringify(text);
}

function textDifference(old: string, next: string): string {
  if (old.length <= SHORT && next.length <= SHORT) return `${show(old)} -> ${show(next)}`;
  const { start, end } = commonEnds(old, next);
  if (Math.max(old.length, next.length) - start - end > SHORT) {
    // The differences are far apart, so an excerpt could miss some.
    const { removed, added } = unmatched(old.split(/[\s,;]+/), next.split(/[\s,;]+/));
    if (removed.length + added.length > 2) return addedAndRemoved(added, removed);
  }
  return `${show(excerpt(old, next))} -> ${show(excerpt(next, old))}`;
}

/** The part of a text in which it differs from another, with a little on each side. */
function excerpt(text: string, other: string): string {
  const { start, end } = commonEnds(text, other);
  const from = Math.max(start - CONTEXT, 0);
  const to = text.length - end + CONTEXT;
  return `${from > 0 ? "..." : ""}${text.slice(from, to)}${to < text.length ? "..." : ""}`;
}

function lineDifference(old: string, next: string): ShownDifference {
  const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/));
  const { removed, added } = changedEntries(linesOf(old), linesOf(next));
  if (removed.length + added.length === 0) return { summary: "only the line breaks differ" };
  const [oldLine, newLine] = [...removed, ...added];
  if (removed.length === 1 && added.length === 1 && oldLine && newLine) {
    return { summary: `in one line, ${textDifference(oldLine, newLine)}` };
  }
  const counts = [
    added.length > 0 && `${counted(added.length, "line")} added`,
    removed.length > 0 && `${counted(removed.length, "line")} removed`,
  ];
  const signed = (sign: string, lines: readonly string[], counterparts: readonly string[]): string[] =>
    lines.map((line, index) => {
      const shown = line.length > LONGEST_VALUE ? excerpt(line, counterparts[index] ?? "") : line;
      return `${sign} ${clipped(shown, LONGEST_VALUE)}`;
    });
  return {
    summary: counts.filter(Boolean).join(", "),
    lines: [...signed("-", removed, added), ...signed("+", added, removed)],
  };
}

function listDifference(old: readonly unknown[], next: readonly unknown[]): string {
  const { removed, added } = unmatched(old, next);
  if (removed.length + added.length === 0) return "the same entries, in another order";
  const isOneEntry = removed.length === 1 && added.length === 1;
  if (!isOneEntry || show(added[0]).length <= SHORT) return addedAndRemoved(added, removed);
  return `in one entry, ${showDifference(removed[0], added[0]).summary}`;
}

function mapDifference(old: Record<string, unknown>, next: Record<string, unknown>): string {
  const before = new Map(Object.entries(old));
  const after = new Map(Object.entries(next));
  const keys = Object.keys({ ...old, ...next }).filter((key) => !isDeepStrictEqual(before.get(key), after.get(key)));
  return listed(keys.map((key) => `${key}: ${showDifference(before.get(key), after.get(key)).summary}`));
}

function addedAndRemoved(added: readonly unknown[], removed: readonly unknown[]): string {
  const phrase = (verb: string, entries: readonly unknown[]): string[] =>
    entries.length === 0 ? [] : [`${verb} ${listed(entries.map(show))}`];
  return [...phrase("added", added), ...phrase("removed", removed)].join("; ");
}

interface Unmatched<T> {
  readonly removed: readonly T[];
  readonly added: readonly T[];
}

/** Order matters in a script, so if lines have also moved, the whole stretch that differs is given. */
function changedEntries(old: readonly string[], next: readonly string[]): Unmatched<string> {
  const { start, end } = commonEnds(old, next);
  const stretch = { removed: old.slice(start, old.length - end), added: next.slice(start, next.length - end) };
  const { removed, added } = unmatched(stretch.removed, stretch.added);
  const isInOrder = isDeepStrictEqual(without(stretch.removed, removed), without(stretch.added, added));
  return isInOrder ? { removed, added } : stretch;
}

function unmatched<T>(old: readonly T[], next: readonly T[]): Unmatched<T> {
  return { removed: without(old, next), added: without(next, old) };
}

/** Each of the others cancels one equal entry. */
function without<T>(entries: readonly T[], others: readonly T[]): T[] {
  const left = new Map<string, number>();
  for (const key of others.map((other) => JSON.stringify(other))) left.set(key, (left.get(key) ?? 0) + 1);
  return entries.filter((entry) => {
    const key = JSON.stringify(entry);
    const count = left.get(key) ?? 0;
    left.set(key, count - 1);
    return count <= 0;
  });
}

/** How many characters or lines are equal at the start, and at the end. */
function commonEnds(old: ArrayLike<string>, next: ArrayLike<string>): { start: number; end: number } {
  const shorter = Math.min(old.length, next.length);
  let start = 0;
  while (start < shorter && old[start] === next[start]) start++;
  let end = 0;
  while (start + end < shorter && old[old.length - 1 - end] === next[next.length - 1 - end]) end++;
  return { start, end };
}
