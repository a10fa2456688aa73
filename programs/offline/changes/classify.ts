// Looks up the consequence of one change in the table of resource types. What the table does not say is unclassified.
import {
  fieldChangesOf,
  replaceOnChangesOf,
  resourceTypeOf,
  type Consequence,
  type Context,
  type Plans,
} from "../../../components/catalog/resource-types";
import {
  IN_PLACE,
  losesData,
  refused,
  safe,
  unclassified,
} from "../../../components/catalog/resource-types/consequences";
import type { Path } from "../../../components/util/paths";
import { typeChainInUrn } from "../values";
import type { Comparable } from "./change";
import type { Difference } from "./differences";
import { isCoveredByOption } from "./property-paths";

const IS_NEW = safe("The resource is new.");

/** The reasons that say no more than the change's action does. */
export const PLAIN_REASONS: readonly string[] = [IS_NEW.reason, IN_PLACE.reason];

const UNKNOWN_DELETION = unclassified(
  "This resource type is unknown, so what deleting or replacing it loses was not checked.",
  "If it holds no data and nothing needs it, waive this change.",
);
const UNKNOWN_UPDATE = unclassified("This resource type is unknown, so changing this field may replace the resource.");
const STARTS_EMPTY = losesData(
  "The old resource is retained, but an empty one takes its place.",
  "Undo the change. Or waive it, and copy the data to the new resource afterwards.",
);
const IGNORED = refused(
  "The resource's ignoreChanges option covers this field, so Pulumi would not apply the change.",
  "Undo the change. Or make it without Pulumi, and waive it.",
);

export function classifyCreation(next: Comparable, plans: Plans): Consequence {
  if (next.importId) return safe("The resource already exists, and is imported.");
  const context = { before: undefined, after: next.inputs, path: [], isOurs: isOurs(next), plans };
  return resourceTypeOf(next.type)?.creationCases?.find(({ when }) => when(next.inputs, context)) ?? IS_NEW;
}

export function classifyDeletion(old: Comparable, plans: Plans): Consequence {
  const context = { before: old.inputs, after: undefined, path: [], isOurs: isOurs(old), plans };
  const loss = old.retainOnDelete
    ? safe("Pulumi removes the resource from its state, and does not delete it.")
    : lossOf(old, context);
  return withProtection(old, loss);
}

export function causesReplacement(next: Comparable, difference: Difference): boolean {
  return (
    isCovered(difference.path, replaceOnChangesOf(next.type)) && !isCoveredByOption(difference, next.ignoreChanges)
  );
}

/** A field's entry can say more about a replacement than its row does, but can never make it look less severe. */
export function classifyReplacement(
  old: Comparable,
  difference: Difference,
  next: Comparable,
  plans: Plans,
): Consequence {
  const context = contextOf(old, difference, next, plans);
  const loss = lossOf(old, context);
  if (loss.impact === "loses-data") return withProtection(old, old.retainOnDelete ? STARTS_EMPTY : loss);
  const general = resourceTypeOf(old.type)?.onReplace ?? loss;
  const specific = fieldChangeOf(old, difference, context);
  const isMoreTelling = specific !== undefined && (general.impact === "safe" || specific.impact === "refused");
  return withProtection(old, isMoreTelling ? specific : general);
}

export function classifyUpdate(next: Comparable, difference: Difference, old: Comparable, plans: Plans): Consequence {
  const listed = fieldChangeOf(next, difference, contextOf(old, difference, next, plans));
  if (!isCoveredByOption(difference, next.ignoreChanges)) {
    return listed ?? resourceTypeOf(next.type)?.otherFields ?? UNKNOWN_UPDATE;
  }
  if (difference.path[0] === "count") return safe("The autoscaler controls the node count.");
  return listed?.impact === "safe" || listed?.impact === "refused" ? listed : IGNORED;
}

function contextOf(old: Comparable, { path }: Difference, next: Comparable, plans: Plans): Context {
  return { before: old.inputs, after: next.inputs, path, isOurs: isOurs(next), plans };
}

function isOurs({ urn }: Comparable): boolean {
  return typeChainInUrn(urn)
    .split("$")
    .some((type) => type.startsWith("azure-slurm:"));
}

function lossOf({ type, inputs }: Comparable, context: Context): Consequence {
  const row = resourceTypeOf(type);
  if (!row) return UNKNOWN_DELETION;
  return row.deletionCases?.find(({ when }) => when(inputs, context)) ?? row.onDelete;
}

/** Pulumi refuses to delete a protected resource, even one that it would only remove from its state. */
function withProtection(resource: Comparable, loss: Consequence): Consequence {
  if (!resource.protect) return loss;
  const reason = "The resource is protected, so the update will fail here.";
  const lift = isOurs(resource)
    ? "deploy protectData: false first, with no other edit"
    : "deploy protect: false on the resource first, with no other edit";
  if (loss.impact === "safe") return refused(reason, `Undo the change, or ${lift}.`);
  return {
    impact: loss.impact === "loses-data" ? "loses-data" : "refused",
    reason: `${loss.reason} ${reason}`,
    fix: resourceTypeOf(resource.type)?.holdsOthers ? loss.fix : `${loss.fix} To go ahead, also ${lift}.`,
  };
}

function fieldChangeOf(
  { type }: Comparable,
  { path, old, next }: Difference,
  context: Context,
): Consequence | undefined {
  return fieldChangesOf(type).find(({ paths, when }) => isCovered(path, paths) && (when?.(old, next, context) ?? true));
}

/** Whether a path is at or under one of the table's paths, in which `*` matches any one step. */
function isCovered(path: Path, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => {
    const steps = pattern.split(".");
    return steps.length <= path.length && steps.every((step, index) => step === "*" || step === String(path[index]));
  });
}
