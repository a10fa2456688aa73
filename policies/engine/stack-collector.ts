import { UnknownValueError, type ResourceValidationArgs, type StackValidationArgs } from "@pulumi/policy";
import { compareText, mapValues } from "../../components/util/collections";
import { UNKNOWN } from "./field";
import { Inventory, type Prerequisites } from "./inventory";
import { pulumiResource, type Resource } from "./resource";

/**
 * Collects each resource's inputs during resource validation, because on a first preview a stack policy sees no
 * properties of Kubernetes objects.
 */
export class StackCollector {
  private readonly seen = new Map<string, Resource>();
  private cachedInventory?: Inventory;

  remember(args: ResourceValidationArgs): Resource {
    const resource = this.seen.get(args.urn) ?? resourceOf(args);
    this.seen.set(args.urn, resource);
    return resource;
  }

  /** Built once, because a pack checks one stack, and sorted, because resources arrive in no fixed order. */
  inventory(args: StackValidationArgs): Inventory {
    this.cachedInventory ??= new Inventory(
      [...this.seen.values()].sort((a, b) => compareText(a.id, b.id)),
      prerequisitesIn(args),
    );
    return this.cachedInventory;
  }
}

function prerequisitesIn({ resources }: StackValidationArgs): Prerequisites {
  const urnsOf = (others: ({ urn: string } | undefined)[]): string[] => others.flatMap((other) => other?.urn ?? []);
  return new Map(
    resources.map(({ urn, dependencies, propertyDependencies, parent, provider }) => [
      urn,
      { all: urnsOf([...dependencies, parent, provider]), byInput: mapValues(propertyDependencies, urnsOf) },
    ]),
  );
}

export function resourceOf({ urn, type, name, props, opts }: ResourceValidationArgs): Resource {
  return pulumiResource({ urn, type, name, inputs: withUnknownsMarked(props), ...opts });
}

/** The SDK throws at the first unknown value that is read, which would skip the whole rule. */
function withUnknownsMarked(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  const read = (key: string): unknown => {
    try {
      return withUnknownsMarked((value as Record<string, unknown>)[key]);
    } catch (error) {
      if (error instanceof UnknownValueError) return UNKNOWN;
      throw error;
    }
  };
  const keys = Object.keys(value);
  return Array.isArray(value) ? keys.map(read) : Object.fromEntries(keys.map((key) => [key, read(key)]));
}
