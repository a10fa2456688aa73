// Looks up the consequence of one change in the table of resource types.
import { replaceOnChangesOf, resourceTypeOf, type Consequence } from "../../../components/catalog/resource-types";
import { refused, safe } from "../../../components/catalog/resource-types/consequences";
import type { Path } from "../../../components/util/paths";
import { valueAt } from "../values";
import type { Comparable } from "./change";
import type { Difference } from "./differences";

/** The verdict on deleting or replacing a resource whose type has no row. */
const UNKNOWN_TYPE = safe("This resource type is unknown, so what deleting it loses was not checked.");

export function classifyCreation({ importId }: Comparable): Consequence {
  return safe(importId ? "The resource already exists, and is imported." : "The resource is new.");
}

export function classifyDeletion(resource: Comparable): Consequence {
  if (resource.retainOnDelete) return safe("Pulumi removes the resource from its state, and does not delete it.");
  const loss = lossOf(resource);
  if (!resource.protect) return loss;
  const consequence = loss.impact === "safe" ? "" : `${loss.reason} `;
  return {
    impact: loss.impact === "loses-data" ? "loses-data" : "refused",
    reason: `${consequence}The resource is protected, so the update will fail here.`,
    fix: "Undo the change. If it is intended, deploy protectData: false first.",
  };
}

export function causesReplacement({ type, ignoreChanges }: Comparable, { path }: Difference): boolean {
  return isCovered(path, replaceOnChangesOf(type)) && !isCovered(path, ignoreChanges);
}

export function classifyReplacement(old: Comparable, difference: Difference): Consequence {
  return fieldChangeOf(old, difference) ?? classifyDeletion(old);
}

export function classifyUpdate(resource: Comparable, difference: Difference): Consequence {
  const listed = fieldChangeOf(resource, difference);
  if (!isCovered(difference.path, resource.ignoreChanges)) return listed ?? safe("The field is updated in place.");
  if (difference.path[0] === "count") return safe("The autoscaler controls the node count.");
  return (
    listed ??
    refused("The resource's ignoreChanges option covers this field.", "Undo the change, or edit ignoreChanges.")
  );
}

function lossOf({ type, inputs }: Comparable): Consequence {
  const row = resourceTypeOf(type);
  if (!row) return UNKNOWN_TYPE;
  return row.deletionCases?.find(({ path, when }) => when(valueAt(inputs, path))) ?? row.onDelete;
}

function fieldChangeOf({ type }: Comparable, { path, old, next }: Difference): Consequence | undefined {
  return resourceTypeOf(type)?.fields?.find(({ paths, when }) => isCovered(path, paths) && (when?.(old, next) ?? true));
}

/** Whether a path is at or under one of the property paths, in which `*` matches any one step. */
function isCovered(path: Path, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => {
    const steps = pattern.split(".");
    return steps.length <= path.length && steps.every((step, index) => step === "*" || step === String(path[index]));
  });
}
