// Reads the resources of a plan, whose inputs may hold anything if the plan was saved.
import { isOfType } from "../../../components/catalog/resource-types";
import { asList } from "../../../components/catalog/resource-types/inputs";
import { simulateResource } from "../simulator";
import type { Simulated } from "../simulator/types";
import { textAt, urnWithinStack, valueAt } from "../values";
import type { Comparable } from "./change";

export { textsAt } from "../../../components/catalog/resource-types/inputs";

export type Resources = readonly Comparable[];

export interface Plans {
  readonly before: Resources;
  readonly after: Resources;
}

export function ofType(resources: Resources, ...tokens: string[]): Comparable[] {
  return resources.filter((resource) => tokens.some((token) => isOfType(resource, token)));
}

/** The entries at a path. Unlike `arrayAt`, it takes a single value for a list of one. */
export function listAt(value: unknown, path: string): unknown[] {
  return asList(valueAt(value, path));
}

/** The id and the outputs that an offline plan gives a resource. */
export function simulated({ urn, type, name, inputs }: Comparable, subscriptionId?: string): Simulated {
  return simulateResource({ type, name, inputs, seed: urnWithinStack(urn), subscriptionId });
}

/** What a resource is called in Azure or Kubernetes. */
export function physicalName(resource: Comparable): string {
  const { computed } = simulated(resource);
  return textAt(computed, "metadata.name") ?? textAt(computed, "name") ?? resource.name;
}
