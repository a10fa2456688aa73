// Decides whether one list of allow rules lets in everyone whom another did, however the two are written.
import { contains, overlaps, parseCidr, subrange, type Cidr } from "../../util/cidr";

/** One allow rule. It allows each combination of its values, such as every source to every port. */
export type Grant = Readonly<Record<string, readonly string[]>>;

/** The value that includes every other. */
export const ANY = "*";

const EVERY_ADDRESS = "0.0.0.0/0";

/** Whether something that the old rules allow is allowed by none of the new ones. */
export function revokes(old: readonly Grant[], next: readonly Grant[]): boolean {
  return !old.every((grant) => isAllowed(Object.entries(grant), next));
}

function isAllowed(wanted: readonly [string, readonly string[]][], rules: readonly Grant[]): boolean {
  const [first, ...rest] = wanted;
  if (!first) return rules.length > 0;
  const [field, values] = first;
  const rulesFor = (value: string): Grant[] => rules.filter((rule) => includes(rule[field] ?? [], value));
  return values.every((value) => isAllowed(rest, rulesFor(value)));
}

/** Address ranges and port ranges are compared by containment. Anything else, such as a service tag, must be listed. */
export function includes(values: readonly string[], value: string): boolean {
  if (values.some((other) => other === ANY || other.toLowerCase() === value.toLowerCase())) return true;
  const range = parseCidr(value === ANY ? EVERY_ADDRESS : value);
  if (!range) return values.some((other) => containsPorts(other, value));
  return isFilledBy(
    range,
    values.flatMap((other) => parseCidr(other) ?? []),
  );
}

/** Several ranges can make up a wider one, as two /25s make a /24. */
function isFilledBy(range: Cidr, parts: readonly Cidr[]): boolean {
  const near = parts.filter((part) => overlaps(part, range));
  if (near.some((part) => contains(part, range))) return true;
  return near.length > 1 && [0, 1].every((half) => isFilledBy(subrange(range, 1, half), near));
}

function containsPorts(outer: string, inner: string): boolean {
  const wide = parsePorts(outer);
  const narrow = parsePorts(inner);
  return wide.first <= narrow.first && narrow.last <= wide.last;
}

/** Reads `22` or `1019-1023`. Anything else gives NaN, which fails every comparison. */
function parsePorts(text: string): { first: number; last: number } {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  return { first: Number(first), last: Number(last) };
}

/** For the lists in which having no entry means having no limit. */
export function orAny(values: readonly string[]): readonly string[] {
  return values.length > 0 ? values : [ANY];
}
