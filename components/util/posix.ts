import { posix } from "node:path";

/** A POSIX path without doubled or trailing slashes, so that equal paths compare as equal. */
export function normalPath(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/, "");
}
