import type { Consequence } from "../../../components/catalog/resource-types";
import { formatPath } from "../../../components/util/paths";
import type { RecordedResource } from "../recording";
import type { Difference } from "./differences";
import { showUnknowns } from "../unknowns";

/** What a comparison reads of a resource. A saved plan must contain all but the optional part. */
export type Comparable = Pick<
  RecordedResource,
  "urn" | "type" | "name" | "custom" | "inputs" | "protect" | "retainOnDelete" | "ignoreChanges"
> &
  Partial<Omit<RecordedResource, "facts">>;

/** Its `urn`, `action`, `path` and values tell a change from every other, which a waiver relies on. */
export interface Change extends Consequence {
  urn: string;
  action: "create" | "update" | "replace" | "delete";
  /**
   * The changed input. Empty when the whole resource is created or deleted, and in parentheses for a cause that is no
   * input, such as `(protect option)`.
   */
  path: string;
  old: unknown;
  new: unknown;
  /** The node sets whose drain, deployed beforehand, makes this interruption harmless. */
  drained?: string[];
}

/** The same for one change in two comparisons, even if one of them masks its values. */
export function idOf({ urn, action, path, impact }: Change): string {
  return JSON.stringify([urn, action, path, impact]);
}

export const WHOLE_RESOURCE: Difference = { path: [], old: undefined, next: undefined };

/** A difference in something other than an input. */
export function cause(name: string, old: unknown, next: unknown): Difference {
  return { path: [`(${name})`], old, next };
}

export function asChange(
  { urn }: Pick<Comparable, "urn">,
  action: Change["action"],
  { path, old = null, next = null }: Difference,
  { impact, reason, fix, drain }: Consequence,
): Change {
  const values = { old: showUnknowns(old), new: showUnknowns(next) };
  return { urn, action, path: formatPath(path), ...values, impact, reason, fix, ...(drain && { drain }) };
}
