export const MIB = 2 ** 20;
export const GIB = 2 ** 30;
export const TIB = 2 ** 40;

/** A Kubernetes quantity, such as `500m` or `8Gi`, in its base unit. NaN for anything else. */
export function parseQuantity(text: string): number {
  const [, digits, suffix = ""] = /^(\d+\.?\d*(?:e\d+)?|\.\d+)(m|k|[MGTP]|[KMGTP]i)?$/.exec(text) ?? [];
  if (suffix === "m") return Number(digits) / 1000;
  const power = suffix ? "KMGTP".indexOf(suffix.charAt(0).toUpperCase()) + 1 : 0;
  return Number(digits) * (suffix.endsWith("i") ? 1024 : 1000) ** power;
}
