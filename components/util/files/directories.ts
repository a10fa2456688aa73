import { existsSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";

/** A directory and those above it, the nearest first. */
export function ancestorsOf(directory: string): string[] {
  const parent = dirname(directory);
  return parent === directory ? [directory] : [directory, ...ancestorsOf(parent)];
}

/** Whether a path is the directory, or lies under it. It goes by the text, and follows no link. */
export function isWithin(directory: string, path: string): boolean {
  const route = relative(directory, path);
  return route.split(sep)[0] !== ".." && !isAbsolute(route);
}

/** The path from a directory to a file, with forward slashes on every system. */
export function portableRelative(directory: string, path: string): string {
  return relative(directory, path).split(sep).join("/");
}

/** False also for a path that leads through a file, at which `statSync` throws. */
export function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
