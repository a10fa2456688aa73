import { IPv4 } from "ipaddr.js";

/** An IPv4 range, with its addresses as numbers. */
export interface Cidr {
  readonly first: number;
  readonly size: number;
  readonly prefixLength: number;
}

/** Reads `a.b.c.d/n`, or a bare address as a /32. Undefined for anything else, host bits included. */
export function parseCidr(text: string): Cidr | undefined {
  const withPrefix = text.includes("/") ? text : `${text}/32`;
  if (!IPv4.isValidCIDRFourPartDecimal(withPrefix)) return undefined;
  const [address, prefixLength] = IPv4.parseCIDR(withPrefix);
  const first = address.octets.reduce((total, octet) => total * 256 + octet);
  const size = 2 ** (32 - prefixLength);
  return first % size === 0 ? { first, size, prefixLength } : undefined;
}

/** Reads a range that is a constant or has been checked. */
export function cidr(text: string): Cidr {
  const range = parseCidr(text);
  if (!range) throw new Error(`"${text}" is not an IPv4 range.`);
  return range;
}

export function addressAt(range: Cidr, offset: number): string {
  return new IPv4([24, 16, 8, 0].map((shift) => ((range.first + offset) >>> shift) & 255)).toString();
}

export function formatCidr(range: Cidr): string {
  return `${addressAt(range, 0)}/${range.prefixLength}`;
}

export function contains(outer: Cidr, inner: Cidr): boolean {
  return outer.first <= inner.first && inner.first + inner.size <= outer.first + outer.size;
}

export function overlaps(a: Cidr, b: Cidr): boolean {
  return contains(a, b) || contains(b, a);
}

/** One of the `2 ** extraBits` equal parts of a range. */
export function subrange(range: Cidr, extraBits: number, index: number): Cidr {
  const size = range.size / 2 ** extraBits;
  return { first: range.first + index * size, size, prefixLength: range.prefixLength + extraBits };
}

const PRIVATE_RANGES = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"];
const DOCUMENTATION_RANGES = ["192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"];
const UNROUTABLE_RANGES = ["0.0.0.0/8", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/3"];

/** A range with a shorter prefix takes in so much of the internet that it limits nobody. */
export const WIDEST_ALLOWED_PREFIX = 8;

export const PRIVATE_RANGES_IN_WORDS = PRIVATE_RANGES.join(", ");

function isWithin(ranges: readonly string[], range: Cidr): boolean {
  return ranges.some((outer) => contains(cidr(outer), range));
}

export function isPrivate(range: Cidr): boolean {
  return isWithin(PRIVATE_RANGES, range);
}

/** Whether a client on the internet could have an address in the range. */
export function isPublic(range: Cidr): boolean {
  return !isPrivate(range) && !isWithin(UNROUTABLE_RANGES, range);
}

/** Whether the range is set aside for examples (RFC 5737). */
export function isDocumentation(range: Cidr): boolean {
  return isWithin(DOCUMENTATION_RANGES, range);
}

/** Checked ranges in one spelling and order, without those that another covers, which Azure's rule lists refuse. */
export function normalRanges(texts: readonly string[]): string[] {
  const ranges = texts.map(cidr).sort((a, b) => a.first - b.first || b.size - a.size);
  return ranges
    .filter((range, index) => !ranges.slice(0, index).some((wider) => contains(wider, range)))
    .map(formatCidr);
}
