import type * as pulumi from "@pulumi/pulumi";
import { NAME_LIMITS } from "../catalog/names";
import type { ValidationError } from "../validation/errors";
import { nameErrors } from "../validation/names";

/** Where a component's Azure resources go, and what they are called. */
export interface AzureScope {
  /** The stem of the Azure names, such as `lab` in `vnet-lab`. Changing it replaces the resources. */
  name: string;
  /** The resource group, which must exist. */
  resourceGroupName: pulumi.Input<string>;
  /** The Azure region, such as `westus3`. */
  location: pulumi.Input<string>;
  /** Tags for every resource that takes them. Default: none. */
  tags?: pulumi.Input<Record<string, string>>;
}

/** The fields that most Azure resources share. */
export function placeIn({ resourceGroupName, location, tags }: AzureScope): Omit<AzureScope, "name"> {
  return { resourceGroupName, location, tags };
}

export function scopeErrors({ name }: Pick<AzureScope, "name">): ValidationError[] {
  return nameErrors(["name"], name, NAME_LIMITS.cluster);
}
