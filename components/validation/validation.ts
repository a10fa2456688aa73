import type { ValidationError } from "./errors";
import type { Warning } from "./warnings";

/** What a `validate` function finds in a component's arguments. Paths are relative to those arguments. */
export interface Validation {
  readonly errors: readonly ValidationError[];
  readonly warnings: readonly Warning[];
}

/** The warnings are worked out only when there are no errors, so they can rely on valid arguments. */
export function validation(
  errors: readonly ValidationError[],
  findWarnings: () => readonly Warning[] = () => [],
): Validation {
  return { errors, warnings: errors.length === 0 ? findWarnings() : [] };
}
