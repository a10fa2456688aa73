import { isRecord, mapValues } from "../../components/util/collections";
import { valueAt } from "../../components/util/paths";
import { SECRET_MASK } from "../../components/util/text";

export { valueAt };

export type Properties = Record<string, unknown>;

/** The type of a stack's own resource. */
export const STACK_TYPE = "pulumi:pulumi:Stack";

// How Pulumi's protocol marks a secret. The constants are repeated here so that reports need not load the SDK.
const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

export function markSecret(value: unknown): Properties {
  return { [SIGNATURE_KEY]: SECRET_SIGNATURE, value };
}

function isMarkedSecret(value: unknown): value is { value: unknown } {
  return isRecord(value) && value[SIGNATURE_KEY] === SECRET_SIGNATURE;
}

/** Rebuilds a value without its secret marks, passing each scalar through `convert`. */
export function mapScalars(value: unknown, convert: (scalar: unknown, isSecret: boolean) => unknown): unknown {
  const visit = (inner: unknown, isSecret: boolean): unknown => {
    if (isMarkedSecret(inner)) return visit(inner.value, true);
    if (Array.isArray(inner)) return inner.map((item) => visit(item, isSecret));
    return isRecord(inner) ? mapValues(inner, (item) => visit(item, isSecret)) : convert(inner, isSecret);
  };
  return visit(value, false);
}

export function revealSecrets(properties: Properties): Properties {
  return mapScalars(properties, (scalar) => scalar) as Properties;
}

/** Keeps the keys of a secret map, so that a masked Kubernetes Secret still shows what it holds. */
export function maskSecrets(properties: Properties): Properties {
  return mapScalars(properties, (scalar, isSecret) => (isSecret ? SECRET_MASK : scalar)) as Properties;
}

export function textAt(value: unknown, path: string): string | undefined {
  const found = valueAt(value, path);
  return typeof found === "string" ? found : undefined;
}

export function numberAt(value: unknown, path: string): number | undefined {
  const found = valueAt(value, path);
  return typeof found === "number" ? found : undefined;
}

/** A URN without its stack. */
export function urnWithinStack(urn: string): string {
  return urn.slice(urn.indexOf("::") + 2);
}

export function nameInUrn(urn: string): string {
  return urn.split("::").slice(3).join("::");
}

/** The types of a resource's ancestors and its own, joined by `$`. */
export function typeChainInUrn(urn: string): string {
  return urn.split("::")[2] ?? "";
}

/** Whether this is the URN of a stack's own resource. */
export function isStackUrn(urn: string): boolean {
  return urn.includes(`::${STACK_TYPE}::`);
}

/** The array at a path. Anything else counts as an empty one. */
export function arrayAt(value: unknown, path: string): unknown[] {
  const found = valueAt(value, path);
  return Array.isArray(found) ? found : [];
}
