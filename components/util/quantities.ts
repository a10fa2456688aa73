export const MIB = 2 ** 20;
export const GIB = 2 ** 30;
export const TIB = 2 ** 40;

/** The grammar of `Quantity` in k8s.io/apimachinery: a signed number, and then an exponent or a suffix. */
const QUANTITY = /^(?<number>[+-]?(?:\d+(?:\.\d*)?|\.\d+))(?:[eE](?<exponent>[+-]?\d+)|(?<suffix>[a-zA-Z]*))$/;

const POWERS_OF_TEN = new Map(Object.entries({ n: -9, u: -6, m: -3, "": 0, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 }));
const POWERS_OF_TWO = new Map(Object.entries({ Ki: 10, Mi: 20, Gi: 30, Ti: 40, Pi: 50, Ei: 60 }));

/** A Kubernetes quantity, such as `500m`, `8Gi` or `1e3`, in its base unit. It is NaN for any other string. */
export function parseQuantity(text: string): number {
  const { number, exponent, suffix = "" } = QUANTITY.exec(text)?.groups ?? {};
  if (number === undefined) return NaN;
  const powerOfTwo = POWERS_OF_TWO.get(suffix);
  if (powerOfTwo !== undefined) return Number(number) * 2 ** powerOfTwo;
  const powerOfTen = exponent ?? POWERS_OF_TEN.get(suffix);
  // Multiplying would round twice, and `700m` would not equal `0.7`.
  return powerOfTen === undefined ? NaN : Number(`${number}e${powerOfTen}`);
}

const LARGER_UNITS = new Map([
  ["m", { suffix: "", factor: 1000 }],
  ["Mi", { suffix: "Gi", factor: 1024 }],
  ["Gi", { suffix: "Ti", factor: 1024 }],
]);

/** Spells a count, or a whole number of millicores, MiB or GiB, as Kubernetes does: in the largest unit that is exact. */
export function canonicalQuantity(quantity: string | number): string {
  const text = String(quantity);
  const { number, suffix = "" } = QUANTITY.exec(text)?.groups ?? {};
  const larger = LARGER_UNITS.get(suffix);
  if (larger === undefined || Number(number) % larger.factor !== 0) return text;
  return canonicalQuantity(`${Number(number) / larger.factor}${larger.suffix}`);
}
