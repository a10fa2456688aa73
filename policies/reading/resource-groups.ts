import type { Field } from "../engine/field";
import type { Resource } from "../engine/resource";

/** Whether a resource may be in a resource group. An unknown resource group, on either side, may be any. */
function mayBeIn(group: string | undefined, { props }: Resource): boolean {
  return group === undefined || !props.at("resourceGroupName").isNot(group);
}

/** Whether two resources may be in one resource group, the scope within which most Azure names are unique. */
export function mayShareGroup(one: Resource, other: Resource): boolean {
  return mayBeIn(one.props.at("resourceGroupName").text(), other);
}

/** Whether a resource may be in the resource group that an Azure resource id names. */
export function mayBeInGroupOf(id: Field, resource: Resource): boolean {
  return mayBeIn(/\/resourceGroups\/([^/]+)\//i.exec(id.text() ?? "")?.[1], resource);
}
