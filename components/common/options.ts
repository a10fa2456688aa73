import * as pulumi from "@pulumi/pulumi";
import { replaceOnChangesOf } from "../catalog/resource-types";
import { reportFailedResources } from "./failed-resources";

export type Options = pulumi.CustomResourceOptions;

/** The arguments of a component whose resources hold data. */
export interface ProtectionArgs {
  /**
   * Set Pulumi's `protect` option on the resources that hold data, so that an update fails instead of deleting or
   * replacing them. Default: true.
   */
  protectData?: boolean;
}

/** The options for a component's children. Each gets the component's `dependsOn`, so that rules can see the order. */
export function childOptions(parent: pulumi.Resource, opts: pulumi.ComponentResourceOptions | undefined): Options {
  return { parent, dependsOn: opts?.dependsOn, transformations: [reportFailedResources] };
}

export function dependingOn(options: Options, ...resources: pulumi.Resource[]): Options {
  return pulumi.mergeOptions(options, { dependsOn: resources });
}

/** Never sets `protect: false`, which would override the protection that a child inherits from its parent. */
export function protecting(options: Options, { protectData = true }: ProtectionArgs): Options {
  return protectData ? { ...options, protect: true } : options;
}

/** Replaces a resource when an immutable field changes. Its provider would send an update, which the API rejects. */
export function replacingFixedFields(options: Options, token: string): Options {
  return { ...options, replaceOnChanges: [...replaceOnChangesOf(token)], deleteBeforeReplace: true };
}
