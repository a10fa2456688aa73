import type { Consequence, Impact } from "../../../components/catalog/resource-types";
import { compareText } from "../../../components/util/collections";
import { formatPath } from "../../../components/util/paths";
import { urnWithinStack } from "../values";
import type { Change, Comparable } from "./change";
import { causesReplacement, classifyCreation, classifyDeletion, classifyReplacement, classifyUpdate } from "./classify";
import { differences, type Difference } from "./differences";
import { slurmChanges } from "./slurm";

export type { Change, Comparable };

/** Ordered from the most to the least severe. */
export const IMPACTS: readonly Impact[] = ["loses-data", "refused", "unclassified", "interrupts", "safe"];

const WHOLE_RESOURCE: Difference = { path: [], old: undefined, next: undefined };

/** What deploying the new resources over the old ones would do, with the most severe changes first. */
export function compare(oldResources: readonly Comparable[], newResources: readonly Comparable[]): Change[] {
  const before = byIdentity(oldResources);
  const after = byIdentity(newResources, before);
  const createdOrUpdated = [...after].flatMap(([identity, next]) => {
    const old = before.get(identity);
    return old ? updates(old, next) : [asChange(next, "create", WHOLE_RESOURCE, classifyCreation(next))];
  });
  const deleted = [...before]
    .filter(([identity]) => !after.has(identity))
    .map(([, old]) => asChange(old, "delete", WHOLE_RESOURCE, classifyDeletion(old)));
  return [...createdOrUpdated, ...deleted, ...slurmChanges(before, after)].sort(
    (a, b) => IMPACTS.indexOf(a.impact) - IMPACTS.indexOf(b.impact) || compareText(a.urn, b.urn),
  );
}

/**
 * Keys custom resources by their URN without the stack's name, so that plans of different stacks can be compared.
 * A resource that the earlier plan knows under one of its aliases is keyed by that alias.
 */
function byIdentity(resources: readonly Comparable[], earlier?: ReadonlyMap<string, unknown>): Map<string, Comparable> {
  const identityOf = ({ urn, aliases = [] }: Comparable): string =>
    [urn, ...aliases].map(urnWithinStack).find((identity) => earlier?.has(identity)) ?? urnWithinStack(urn);
  return new Map(resources.filter(({ custom }) => custom).map((resource) => [identityOf(resource), resource]));
}

/** For a replaced resource, only the differences that cause the replacement are reported. */
function updates(old: Comparable, next: Comparable): Change[] {
  const found = differences(old.inputs, next.inputs);
  const replacing = found.filter((difference) => causesReplacement(next, difference));
  return replacing.length > 0
    ? replacing.map((difference) => asChange(next, "replace", difference, classifyReplacement(old, difference)))
    : found.map((difference) => asChange(next, "update", difference, classifyUpdate(next, difference)));
}

function asChange(
  { urn }: Comparable,
  action: Change["action"],
  { path, old, next }: Difference,
  { impact, reason, fix }: Consequence,
): Change {
  return { urn, action, path: formatPath(path), old: old ?? null, new: next ?? null, impact, reason, fix };
}
