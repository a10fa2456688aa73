import { isRecord, mapValues } from "../../components/util/collections";
import type { Path } from "../../components/util/paths";

/** A `secure:` value. In a plan's config it holds a digest in place of the ciphertext. */
export interface SecureValue {
  readonly secure: string;
}

export function isSecureValue(value: unknown): value is SecureValue {
  return isRecord(value) && Object.keys(value).length === 1 && typeof value.secure === "string";
}

/** Replaces each `secure:` value. It also sorts the keys of maps, as the Pulumi CLI does. */
export function mapSecureValues(
  value: unknown,
  convert: (secureValue: SecureValue, path: Path) => unknown,
  path: Path = [],
): unknown {
  if (isSecureValue(value)) return convert(value, path);
  if (Array.isArray(value)) return value.map((item, index) => mapSecureValues(item, convert, [...path, index]));
  return isRecord(value) ? mapValues(value, (item, key) => mapSecureValues(item, convert, [...path, key])) : value;
}
