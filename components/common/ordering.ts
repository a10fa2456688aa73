import * as pulumi from "@pulumi/pulumi";
import type { Options } from "./options";

/**
 * Returns the value with a dependency on the resources. Unlike their outputs it stays known in a first preview,
 * so policies can check whatever is built from it.
 *
 * When one of the resources is replaced, Pulumi assumes that the value changes. So where a change of the value
 * would replace its consumer, pass only resources that are never replaced on their own, or use `dependsOn`.
 */
export function after<T>(value: pulumi.Input<T>, ...resources: pulumi.Resource[]): pulumi.Output<pulumi.Unwrap<T>> {
  return pulumi.all(resources.map((resource) => resource.urn)).apply(() => pulumi.output(value as T));
}

/**
 * Options under which resources are written one at a time, in the order of their declaration. If types are given, only
 * resources of those types are serialized, including those inside components.
 *
 * Each depends on all the earlier ones, since Pulumi would delete two at once if the one between them stayed.
 */
export function oneAtATime(options: Options, ...types: string[]): Options {
  const earlier: pulumi.Resource[] = [];
  const takeTurn: pulumi.ResourceTransformation = ({ resource, type, props, opts }) => {
    if (types.length > 0 && !types.includes(type)) return undefined;
    const inTurn = pulumi.mergeOptions(opts, { dependsOn: [...earlier] });
    earlier.push(resource);
    return { props, opts: inTurn };
  };
  return pulumi.mergeOptions(options, { transformations: [takeTurn] });
}
