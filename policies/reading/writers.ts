import type { Inventory } from "../engine/inventory";
import type { Resource } from "../engine/resource";
import { mayShareGroup } from "./resource-groups";

/** The first of `others` that Pulumi may create or update in parallel with the resource. */
export function concurrentWith(
  resource: Resource,
  others: readonly Resource[],
  inventory: Inventory,
): Resource | undefined {
  return others.find((other) => !inventory.waitsFor(resource, other) && !inventory.waitsFor(other, resource));
}

/** The resources of the same kind that come earlier in the stack and name the same Azure parent in `parentInput`. */
export function earlierSiblings(resource: Resource, parentInput: string, inventory: Inventory): Resource[] {
  const all = inventory.all(resource.kind);
  const earlier = all.slice(0, all.indexOf(resource));
  const name = resource.props.at(parentInput).text();
  if (name !== undefined)
    return earlier.filter((other) => other.props.at(parentInput).is(name) && mayShareGroup(resource, other));
  // A generated name, such as a key vault's, is unknown in a first preview, so compare where the input comes from.
  const source = inventory.resources.find((other) => inventory.takesFrom(resource, parentInput, other));
  return source ? earlier.filter((other) => inventory.takesFrom(other, parentInput, source)) : [];
}
