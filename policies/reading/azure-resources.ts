// Finds the Azure resources that another one refers to, by name, by id, or by where an input comes from, and their regions.
import { splitId } from "../../components/catalog/azure-ids";
import { AZURE_TYPES, parentTypeOf } from "../../components/catalog/azure-types";
import { regionName } from "../../components/catalog/regions";
import { only, repeats } from "../../components/util/collections";
import type { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import type { Resource } from "../engine/resource";
import { POOL_KINDS, poolsOf } from "./aks";
import { mayBeInGroupOf, mayShareGroup } from "./resource-groups";

export function nameFieldOf({ kind, props }: Resource): Field {
  return props.at(AZURE_TYPES.get(kind)?.nameInput ?? "name");
}

/** A resource's name in Azure, unless it is unknown or random. A child without one gets its logical name. */
export function azureNameOf(resource: Resource): string | undefined {
  return nameFieldOf(resource).text(parentTypeOf(resource.kind) ? resource.name : undefined);
}

function parentNamesOf({ kind, props }: Resource): (string | undefined)[] {
  return AZURE_TYPES.get(kind)?.parentInputs.map((input) => props.at(input).text()) ?? [];
}

/** Joins the parts that identify something in Azure, unless one of them is unknown. */
export function keyFrom(...parts: (string | undefined)[]): string | undefined {
  return parts.includes(undefined) ? undefined : parts.join("/").toLowerCase();
}

function groupOf({ props }: Resource): string {
  return props.at("resourceGroupName").text() ?? "";
}

function namesKey(resource: Resource): string | undefined {
  return keyFrom(...parentNamesOf(resource), azureNameOf(resource));
}

function placeKey(resource: Resource): string | undefined {
  return keyFrom(groupOf(resource), namesKey(resource));
}

/** The resource with these names. An empty group is unknown, and so matches any. */
function named(kind: string, group: string, names: string | undefined, inventory: Inventory): Resource | undefined {
  if (group === "") return only(inventory.where(kind, namesKey, names));
  const inGroup = (key: string): readonly Resource[] => inventory.where(kind, placeKey, keyFrom(key, names));
  return inGroup(group)[0] ?? only(inGroup(""));
}

/** The resource that a field takes its name from, which tells even a generated or unknown name. */
function sourceOf(from: Resource, field: Field, kind: string, inventory: Inventory): Resource | undefined {
  const name = field.text()?.split("/").at(-1);
  const mayBeNamed = (source: Resource): boolean => {
    const given = azureNameOf(source);
    return given === undefined ? (name?.startsWith(source.name) ?? false) : given === name;
  };
  const sources = inventory.sourcesOf(from, String(field.path[0]), kind);
  return only(field.isUnknown ? sources : sources.filter(mayBeNamed));
}

/** The resource of a kind that an id in one of another's inputs refers to. */
export function resourceAt(from: Resource, id: Field, kind: string, inventory: Inventory): Resource | undefined {
  const parts = splitId(id.text()?.replace(/^(?!\/)/, "/") ?? "");
  if (!id.isUnknown && parts?.type.toLowerCase() !== AZURE_TYPES.get(kind)?.type.toLowerCase()) return undefined;
  const source = sourceOf(from, id, kind, inventory);
  if (source && mayBeInGroupOf(id, source)) return source;
  return parts && named(kind, parts.group ?? "", keyFrom(...parts.names), inventory);
}

/** The input in which a child resource names its parent. */
export function parentFieldOf({ kind, props }: Resource): Field {
  return props.at(AZURE_TYPES.get(kind)?.parentInputs.at(-1) ?? "resourceGroupName");
}

/** The parent of a child resource, such as the virtual network of a subnet. */
export function parentOf(child: Resource, inventory: Inventory): Resource | undefined {
  const kind = parentTypeOf(child.kind)?.kind;
  if (kind === undefined) return undefined;
  const source = sourceOf(child, parentFieldOf(child), kind, inventory);
  if (source && mayShareGroup(child, source)) return source;
  return named(kind, groupOf(child), keyFrom(...parentNamesOf(child)), inventory);
}

/** What the resources of one resource group have in common. */
function groupKeyOf(resource: Resource, inventory: Inventory): string | undefined {
  return (
    resource.props.at("resourceGroupName").text("") ?? only(inventory.sourcesOf(resource, "resourceGroupName"))?.id
  );
}

/** What the children of one parent have in common, whether or not the stack declares that parent. */
export function parentKeyOf(child: Resource, inventory: Inventory): string | undefined {
  return parentOf(child, inventory)?.id ?? keyFrom(groupKeyOf(child, inventory), ...parentNamesOf(child));
}

/** What the ids of one resource have in common, whether or not the stack declares that resource. */
export function idKeyOf(from: Resource, id: Field, kind: string, inventory: Inventory): string | undefined {
  return resourceAt(from, id, kind, inventory)?.id ?? id.text()?.toLowerCase();
}

/** Makes a lookup of the first resource of a kind that has the same key as a later one. Call it once for each key. */
export function earlierWithSame(
  kinds: readonly string[],
  keyOf: (resource: Resource, inventory: Inventory) => string | undefined,
): (resource: Resource, inventory: Inventory) => Resource | undefined {
  const index = (inventory: Inventory): Map<Resource, Resource> => {
    const keyed = inventory.all(...kinds).filter((resource) => keyOf(resource, inventory) !== undefined);
    return new Map(repeats(keyed, (resource) => keyOf(resource, inventory) ?? ""));
  };
  return (resource, inventory) => inventory.once(index).get(resource);
}

/** Whether a string holds the notice that Pulumi puts in place of an Output that was joined into it. */
export function holdsOutputNotice(field: Field): boolean {
  return field.matches(/Calling \[to(String|JSON)\] on an \[Output<T>\]|Calling __str__ on an Output\[T\]/);
}

/** The kinds that have no location of their own. */
const IN_PARENTS_REGION: readonly string[] = [Kind.Subnet, Kind.AgentPool];

export function regionOf(resource: Resource | undefined, inventory: Inventory): string | undefined {
  const placed = resource && IN_PARENTS_REGION.includes(resource.kind) ? parentOf(resource, inventory) : resource;
  const location = placed?.props.at("location").text();
  return location ? regionName(location) : undefined;
}

/** The lists of availability zones in a resource. */
export function zoneListsOf(resource: Resource): Field[] {
  const hasPools = POOL_KINDS.some((kind) => kind === resource.kind);
  const lists = hasPools ? poolsOf(resource).map((pool) => pool.at("availabilityZones")) : [resource.props.at("zones")];
  return lists.filter((list) => list.isSet && !list.isEmpty);
}
