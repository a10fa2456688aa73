import { own } from "./collections";

/** The place of a value in nested input: map keys as they were written, and list indexes. */
export type Path = readonly (string | number)[];

/** A path as people read it, such as `nodeSets.cpu.vmSize`. A key may contain a dot, so never split the result. */
export function formatPath(path: Path): string {
  return path.join(".");
}

export function isAtOrUnder(path: Path, ancestor: Path): boolean {
  return ancestor.every((step, index) => step === path[index]);
}

/** A test whose time does not depend on the number of ancestors. */
export function isAtOrUnderAny(ancestors: readonly Path[]): (path: Path) => boolean {
  const keys = new Set(ancestors.map((ancestor) => JSON.stringify(ancestor)));
  return (path) =>
    [path, ...path.map((_, length) => path.slice(0, length))].some((start) => keys.has(JSON.stringify(start)));
}

/** Moves errors or warnings to where their part of the input lies in the whole. */
export function prefixPaths<T extends { path: Path }>(prefix: Path, items: readonly T[]): T[] {
  return items.map((item) => ({ ...item, path: [...prefix, ...item.path] }));
}

/** The value at a path of keys and list indexes, or undefined. A path that is a string is split at its dots. */
export function valueAt(value: unknown, path: string | Path): unknown {
  const step = (inner: unknown, key: string): unknown =>
    typeof inner === "object" && inner !== null ? own(inner as Record<string, unknown>, key) : undefined;
  return (typeof path === "string" ? path.split(".") : path.map(String)).reduce(step, value);
}
