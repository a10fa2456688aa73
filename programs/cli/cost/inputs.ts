// Reads the inputs that a price depends on. One that is secret, unknown or missing leaves its resource unpriced.
import { isOfType } from "../../../components/catalog/resource-types";
import { isUnreadable } from "../../offline/unknowns";
import { textAt, valueAt } from "../../offline/values";
import { UnpricedError, type Billed } from "./charge";

/** Returns undefined if the value is absent. Throws if the value, or a map that contains it, is secret or unknown. */
export function knownAt(inputs: unknown, path: string): unknown {
  const steps = path.split(".");
  const isHidden = steps.some((_, index) => isUnreadable(valueAt(inputs, steps.slice(0, index + 1).join("."))));
  if (isHidden || isUnreadable(inputs)) throw new UnpricedError(`Its ${path} is secret, or is not known offline.`);
  return valueAt(inputs, path) ?? undefined;
}

export function amountAt(inputs: unknown, path: string, fallback?: number): number {
  const value = knownAt(inputs, path) ?? fallback;
  if (typeof value === "number" && Number.isFinite(value) && value >= 0) return value;
  throw new UnpricedError(`Its ${path} is not given as a number.`);
}

export function wordAt(inputs: unknown, path: string, fallback?: string): string {
  const value = knownAt(inputs, path) ?? fallback;
  if (typeof value === "string") return value;
  throw new UnpricedError(`Its ${path} is not given.`);
}

/** Like `arrayAt`, but it throws as `knownAt` does. */
export function knownArrayAt(inputs: unknown, path: string): unknown[] {
  const value = knownAt(inputs, path);
  return Array.isArray(value) ? value : [];
}

/** A name to show, which is the resource's name in Pulumi if the input cannot be read. */
export function nameOf({ inputs, name }: Pick<Billed, "inputs" | "name">, path: string): string {
  const given = textAt(inputs, path);
  return given === undefined || isUnreadable(given) ? name : given;
}

/** Finds a resource by its type and physical name. An auto-named resource's name starts with its logical name. */
export function findNamed(plan: readonly Billed[], token: string, path: string, name: string): Billed | undefined {
  const ofType = plan.filter((resource) => isOfType(resource, token));
  const autoNamed = ofType.filter((each) => valueAt(each.inputs, path) === undefined && name.startsWith(each.name));
  return (
    ofType.find(({ inputs }) => textAt(inputs, path) === name) ??
    autoNamed.sort((a, b) => b.name.length - a.name.length)[0]
  );
}
