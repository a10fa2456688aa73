// A plain CrossGuard policy never sees the GUID that marks an unknown value: under Pulumi, reading one stops it.
import { UNKNOWN } from "../../../policies/engine/field";

export class UnknownValueRead extends Error {}

/** The same inputs, except that reading an unknown value, at any depth, throws. */
export function guardUnknowns<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  return new Proxy(value, {
    get(target, key) {
      const inner: unknown = Reflect.get(target, key);
      if (inner === UNKNOWN) throw new UnknownValueRead();
      // A proxy must give a frozen object's own values.
      return Object.isFrozen(target) ? inner : guardUnknowns(inner);
    },
  });
}
