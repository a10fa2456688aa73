import { own } from "../util/collections";
import { type Path } from "../util/paths";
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

export function combine(validations: readonly Validation[]): Validation {
  return {
    errors: validations.flatMap(({ errors }) => errors),
    warnings: validations.flatMap(({ warnings }) => warnings),
  };
}

/**
 * Moves what was found in a child's arguments to where those arguments come from in its parent's: under `home`, or
 * for an argument in `moves` to that path. An argument that moves to `null` is checked elsewhere, and is left out.
 */
export function relocate(
  { errors, warnings }: Validation,
  home: Path,
  moves: Readonly<Record<string, Path | null>> = {},
): Validation {
  function move<T extends { path: Path }>(item: T): T[] {
    const [argument, ...rest] = item.path;
    const target = own(moves, String(argument));
    if (target === null) return [];
    return [{ ...item, path: target ? [...target, ...rest] : [...home, ...item.path] }];
  }
  return { errors: errors.flatMap(move), warnings: warnings.flatMap(move) };
}
