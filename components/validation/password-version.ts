import type { Path } from "../util/paths";
import { rangeErrors, type ValidationError } from "./errors";

/** Checks a password version: the number that a user raises to rotate a generated password. */
export function versionErrors(path: Path, version: number | undefined): ValidationError[] {
  return rangeErrors(path, version, { min: 1, max: 999_999 }, "as the version");
}
