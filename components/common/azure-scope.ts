import type * as pulumi from "@pulumi/pulumi";
import { NAME_LIMITS } from "../catalog/names";
import type { ValidationError } from "../validation/errors";
import { nameErrors } from "../validation/names";
import { tagErrors } from "../validation/tags";
import { isOutput } from "./check-args";

/** Where a component's Azure resources are created, and how they are named. */
export interface AzureScope {
  /** The base of the Azure resource names, such as `lab` in `vnet-lab`. Changing it replaces the resources. */
  name: string;
  /** The name of an existing resource group. */
  resourceGroupName: pulumi.Input<string>;
  /** The Azure region, such as `westus3`. */
  location: pulumi.Input<string>;
  /** Azure tags for every resource that supports them. Default: none. */
  tags?: pulumi.Input<Record<string, string>>;
}

/** The fields that most Azure resources share. */
export function placeIn({ resourceGroupName, location, tags }: AzureScope): Omit<AzureScope, "name"> {
  return { resourceGroupName, location, tags };
}

export function scopeErrors(scope: Pick<AzureScope, "name" | "tags">): ValidationError[] {
  return [...nameErrors(["name"], scope.name, NAME_LIMITS.cluster), ...plainTagErrors(scope)];
}

export function plainTagErrors({ tags }: Pick<AzureScope, "tags">): ValidationError[] {
  return isOutput(tags) ? [] : tagErrors(tags);
}
