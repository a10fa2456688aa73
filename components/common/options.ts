import * as pulumi from "@pulumi/pulumi";
import { lifecycleOf } from "../catalog/lifecycle";
import { reportFailedResources } from "./failed-resources";

export type Options = pulumi.CustomResourceOptions;

/** For whatever keeps data. */
export interface ProtectionArgs {
  /** Make Pulumi refuse to delete or replace whatever holds data. Default: true. */
  protectData?: boolean;
}

/** The options of a component's children. Each carries the component's `dependsOn`, so that the order is in the graph. */
export function childOptions(parent: pulumi.Resource, opts: pulumi.ComponentResourceOptions | undefined): Options {
  return { parent, dependsOn: opts?.dependsOn, transformations: [reportFailedResources] };
}

export function dependingOn(options: Options, ...resources: pulumi.Resource[]): Options {
  return pulumi.mergeOptions(options, { dependsOn: resources });
}

/** Never says `protect: false`, which would undo the protection that a child inherits. */
export function protecting(options: Options, { protectData = true }: ProtectionArgs): Options {
  return protectData ? { ...options, protect: true } : options;
}

/** Replaces the resource when a field changes that its provider would otherwise send as an update, for Azure to refuse. */
export function replacingFixedFields(options: Options, type: string): Options {
  return { ...options, replaceOnChanges: [...lifecycleOf(type).replaceOnChanges], deleteBeforeReplace: true };
}
