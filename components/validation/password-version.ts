import type { Path } from "../util/paths";
import { rangeErrors, type ValidationError } from "./errors";

/** Checks the number that is raised to get a new password. */
export function versionErrors(path: Path, version: number | undefined): ValidationError[] {
  return rangeErrors(path, version, { min: 1, max: 999_999 }, "as the version");
}
