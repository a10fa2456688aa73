import * as pulumi from "@pulumi/pulumi";
import { isRecord, mapValues, own } from "../util/collections";
import { isOutput } from "./check-args";

/** Helm values. Any of them, at any depth, may be an Output or a Promise. */
export type Values = Readonly<Record<string, unknown>>;

/**
 * Merges a user's values over a component's defaults as Helm does: maps key by key, while any other value replaces the
 * default. An Output is merged where it stands, so the values beside it stay plain, known in a preview, and not secret.
 */
export function mergeValues(defaults: Values, overrides: unknown): pulumi.Input<Values> {
  if (isOutput(overrides)) return onceResolved(defaults, overrides, mergeValues);
  if (overrides === undefined || overrides === null) return defaults;
  if (!isRecord(overrides)) throw new TypeError("Expected a map as the Helm values, such as { key: value }.");
  return { ...defaults, ...mapValues(overrides, (override, key) => mergeValue(own(defaults, key), override)) };
}

function mergeValue(defaultValue: unknown, override: unknown): unknown {
  if (override === undefined) return defaultValue;
  if (defaultValue === undefined) return override;
  if (isOutput(override)) return onceResolved(defaultValue, override, mergeValue);
  const areMaps = isRecord(defaultValue) && !isOutput(defaultValue) && isRecord(override);
  return areMaps ? mergeValues(defaultValue, override) : override;
}

function onceResolved<Default, Merged>(
  defaults: Default,
  overrides: pulumi.Output<unknown> | Promise<unknown>,
  merge: (defaults: Default, overrides: unknown) => pulumi.Input<Merged>,
): pulumi.Input<Merged> {
  // `pulumi.all` would make everything in a Promise unknown, or secret, if any one Output in it were.
  if (overrides instanceof Promise) return overrides.then((resolved) => merge(defaults, resolved)) as Promise<Merged>;
  // Including the defaults keeps their dependencies in a preview, where the callback may never run.
  return pulumi.all([overrides, defaults]).apply(([resolved]) => merge(defaults, resolved)) as pulumi.Output<Merged>;
}
