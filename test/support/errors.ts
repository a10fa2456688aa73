import assert from "node:assert/strict";
import { InvalidInputError } from "../../components";

/** The errors that an action throws. */
export function errorsOf(action) {
  try {
    action();
  } catch (error) {
    if (error instanceof InvalidInputError) return error.errors;
    throw error;
  }
  return assert.fail("expected the input to be refused");
}

export function pathsOf(errors) {
  return errors.map(({ path }) => path.join(".")).sort();
}

/** The dotted paths at which a recording has warnings of one rule. */
export function warnedAt({ warnings }, rule) {
  return pathsOf(warnings.filter((warning) => warning.rule === rule));
}
