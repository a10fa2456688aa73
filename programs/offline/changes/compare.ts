import {
  fieldChangeOf,
  isCovered,
  lifecycleOf,
  type Consequence,
  type Impact,
} from "../../../components/catalog/lifecycle";
import { refused, safe } from "../../../components/catalog/lifecycle/entries";
import { compareText } from "../../../components/util/collections";
import type { RecordedResource } from "../recording";
import { urnWithinStack } from "../values";
import { differences, type Difference } from "./differences";
import { slurmChanges } from "./slurm";

/** What a comparison needs of a resource, and so what a saved plan must keep. */
export type Comparable = Pick<
  RecordedResource,
  "urn" | "type" | "name" | "custom" | "inputs" | "protect" | "retainOnDelete" | "ignoreChanges"
> &
  Partial<Pick<RecordedResource, "aliases" | "importId">>;

export interface Change extends Consequence {
  urn: string;
  action: "create" | "update" | "replace" | "delete";
  /** Empty where the whole resource comes or goes. */
  path: string;
  old: unknown;
  new: unknown;
}

/** From the worst to the most harmless. */
export const IMPACTS: readonly Impact[] = ["loses-data", "refused", "interrupts", "safe"];

/** What deploying one plan over another would do, the worst first. */
export function compare(oldResources: readonly Comparable[], newResources: readonly Comparable[]): Change[] {
  const before = byIdentity(oldResources);
  const after = byIdentity(newResources, before);
  const changes = [
    ...[...after].flatMap(([identity, next]) => {
      const old = before.get(identity);
      return old
        ? updates(old, next)
        : [wholeChange(next, "create", safe(next.importId ? "It exists, and is taken over." : "It is new."))];
    }),
    ...[...before].flatMap(([identity, old]) => (after.has(identity) ? [] : [wholeChange(old, "delete", lossOf(old))])),
    ...slurmChanges(before, after),
  ];
  return changes.sort((a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact) || compareText(a.urn, b.urn));
}

/** By URN without the stack's name, so that a stack's plan compares with a file's; or by an alias that was in use. */
function byIdentity(resources: readonly Comparable[], earlier?: ReadonlyMap<string, unknown>): Map<string, Comparable> {
  const identityOf = ({ urn, aliases = [] }: Comparable): string =>
    [urn, ...aliases].map(urnWithinStack).find((identity) => earlier?.has(identity)) ?? urnWithinStack(urn);
  return new Map(resources.filter(({ custom }) => custom).map((resource) => [identityOf(resource), resource]));
}

function wholeChange({ urn }: Comparable, action: Change["action"], consequence: Consequence): Change {
  return { urn, action, path: "", old: null, new: null, ...consequence };
}

function lossOf({ type, retainOnDelete, protect, inputs }: Comparable): Consequence {
  if (retainOnDelete) return safe("Pulumi forgets it, and leaves it in place.");
  const isDefinitions = String(inputs.chart).endsWith("-crds");
  const loss = isDefinitions ? lifecycleOf("kubernetes::CustomResourceDefinition").loss : lifecycleOf(type).loss;
  if (!protect) return loss ?? safe("It holds no data and runs no job.");
  const { impact = "refused", reason = "" } = loss ?? {};
  return {
    impact,
    reason: `${reason} It is protected, so Pulumi will stop here.`.trim(),
    fix: "Undo the change. If it is meant, deploy protectData: false first.",
  };
}

function updates(old: Comparable, next: Comparable): Change[] {
  const found = differences(old.inputs, next.inputs);
  const isReplacing = ({ path }: Difference): boolean =>
    isCovered(path, lifecycleOf(next.type).replaceOnChanges) && !isCovered(path, next.ignoreChanges);
  // Where the resource is made anew, only what causes that is of interest.
  const replacing = found.filter(isReplacing);
  const action = replacing.length > 0 ? "replace" : "update";
  return (replacing.length > 0 ? replacing : found).map((difference) => {
    const listed = fieldChangeOf(next.type, difference.path, difference.old, difference.next);
    const { impact, reason, fix } = action === "replace" ? (listed ?? lossOf(old)) : updateOf(next, difference, listed);
    return {
      urn: next.urn,
      action,
      path: difference.path.join("."),
      old: difference.old ?? null,
      new: difference.next ?? null,
      impact,
      reason,
      fix,
    };
  });
}

function updateOf({ ignoreChanges }: Comparable, { path }: Difference, listed: Consequence | undefined): Consequence {
  if (!isCovered(path, ignoreChanges)) return listed ?? safe("It changes in place.");
  if (path[0] === "count") return safe("The autoscaler decides the count.");
  return (
    listed ??
    refused("The resource is declared to ignore changes of this field.", "Undo the change, or edit ignoreChanges.")
  );
}
