import { own } from "../../util/collections";
import { CHECK_WARNINGS } from "./check";
import { COMPONENT_WARNINGS } from "./components";
import type { WarningRow } from "./row";
import { STACK_FILE_WARNINGS } from "./stack-file";

export type { WarningRow };

/** Every warning, by its id. Policy configs use the ids, so they never change, and no rule has one of them. */
export const WARNINGS = { ...COMPONENT_WARNINGS, ...STACK_FILE_WARNINGS, ...CHECK_WARNINGS };

export type WarningId = keyof typeof WARNINGS;

/** Undefined for an id that only another version of this package knows. */
export function findWarning(id: string): WarningRow | undefined {
  return own<WarningRow>(WARNINGS, id);
}
