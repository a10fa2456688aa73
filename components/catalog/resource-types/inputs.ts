// Reads the inputs of a plan's resources, which may hold anything if the plan was saved.
import { valueAt } from "../../util/paths";
import { kindOfType } from "./kinds";
import type { Context, Declared } from "./row";

/** A scalar as text. Anything else is empty. */
export function asText(value: unknown): string {
  return typeof value === "string" || typeof value === "number" || typeof value === "boolean" ? String(value) : "";
}

/** The entries of a list. A single value is a list of one, and a missing value is an empty list. */
export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value].filter((entry) => entry !== undefined && entry !== null);
}

/** The texts at some paths, each of which may hold one value or a list. */
export function textsAt(value: unknown, ...paths: string[]): string[] {
  return paths.flatMap((path) => asList(valueAt(value, path)).map(asText));
}

/** The last step of the changed input's path. Unlike a property path, it can be a key that contains dots. */
export function changedKey({ path }: Context): string {
  return asText(path.at(-1));
}

/** The inputs of each resource of a kind, such as `network:Subnet`. */
export function inputsOfKind(resources: readonly Declared[], kind: string): unknown[] {
  return resources.filter(({ type }) => kindOfType(type) === kind).map(({ inputs }) => inputs);
}

export function agreeOn(paths: readonly string[], one: unknown, other: unknown): boolean {
  return paths.every((path) => asText(valueAt(one, path)) === asText(valueAt(other, path)));
}

/** Whether the update also creates the parent that a resource names, such as the storage account in `accountName`. */
export function hasNewParent({ after, plans }: Context, kind: string, nameField: string): boolean {
  // A parent that Pulumi names has no name among its inputs, so it could be the one that is meant.
  const couldBeMeant = (parent: unknown): boolean => !valueAt(parent, nameField) || agreeOn([nameField], parent, after);
  const isIn = (resources: readonly Declared[]): boolean => inputsOfKind(resources, kind).some(couldBeMeant);
  return isIn(plans.after) && !isIn(plans.before);
}
