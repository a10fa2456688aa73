// Values that an offline plan cannot read: outputs that it does not simulate, and secrets.
import { isRecord } from "../../components/util/collections";
import { SECRET_MASK } from "../../components/util/text";
import { UNKNOWN } from "../../policies/engine/field";

const UNKNOWN_MASK = "[unknown]";

export function isUnreadable(value: unknown): boolean {
  return value === UNKNOWN || value === SECRET_MASK;
}

/** Puts a word in place of the GUID with which Pulumi marks an unknown value. */
export function showUnknowns(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(showUnknowns);
  if (!isRecord(value)) return value === UNKNOWN ? UNKNOWN_MASK : value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, showUnknowns(inner)]));
}
