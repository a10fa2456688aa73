import {
  UnknownValueError,
  type ResourceValidation,
  type ResourceValidationArgs,
  type StackValidationArgs,
} from "@pulumi/policy";
import { compareText, mapValues } from "../../components/util/collections";
import { UNKNOWN } from "./field";
import { Inventory, type Prerequisites } from "./inventory";
import { pulumiResource, type Resource } from "./resource";

/** Keeps each resource's inputs as they pass, because on a first preview stack policies see nothing of Kubernetes objects. */
export class StackCollector {
  private readonly seen = new Map<string, Resource>();
  private readonly handedOut: ResourceValidation[][] = [];
  private whole?: Inventory;

  remember(args: ResourceValidationArgs): Resource {
    const resource = this.seen.get(args.urn) ?? resourceOf(args);
    this.seen.set(args.urn, resource);
    return resource;
  }

  /**
   * What a stack rule runs on each resource. The SDK decodes a resource anew for every validation,
   * so the first rule that turns out to be enabled collects for all, and the others' lists are emptied.
   */
  validations(): ResourceValidation[] {
    const own: ResourceValidation[] = [
      (args) => {
        for (const other of this.handedOut.splice(0)) if (other !== own) other.length = 0;
        this.remember(args);
      },
    ];
    this.handedOut.push(own);
    return own;
  }

  /** Built once, because a pack judges one stack. Sorted, because resources arrive as the engine reaches them. */
  inventory(args: StackValidationArgs): Inventory {
    this.whole ??= new Inventory(
      [...this.seen.values()].sort((a, b) => compareText(a.id, b.id)),
      prerequisitesIn(args),
    );
    return this.whole;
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

/** The SDK throws at the first unknown value that is read, which would switch the whole rule off. */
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
