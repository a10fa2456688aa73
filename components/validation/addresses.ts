import { AKS } from "../catalog/aks";
import {
  cidr,
  isPrivate,
  isPublic,
  overlaps,
  parseCidr,
  PRIVATE_RANGES_IN_WORDS,
  WIDEST_ALLOWED_PREFIX,
} from "../util/cidr";
import type { Path } from "../util/paths";
import type { Range } from "../util/ranges";
import { errorIf, invalid, type ValidationError } from "./errors";

export function cidrErrors(path: Path, text: string): ValidationError[] {
  const [address = "", prefixLength] = text.split("/");
  const hasHostBits = parseCidr(address) !== undefined && Number(prefixLength) < 32;
  const message = hasHostBits
    ? "A range must start at its first address. Give that one, or drop the suffix to mean this address alone."
    : "This is not an IPv4 address or range. Write a.b.c.d, or a.b.c.d/n.";
  return errorIf(!parseCidr(text), path, text, message);
}

/** Checks a range from which nodes, pods or services take their addresses. */
export function clusterRangeErrors(path: Path, text: string, prefix: Range): ValidationError[] {
  const range = parseCidr(text);
  if (!range) return cidrErrors(path, text);
  if (range.prefixLength < prefix.min || range.prefixLength > prefix.max) {
    return [invalid(path, text, `Give a range from /${prefix.min} to /${prefix.max}.`)];
  }
  const reserved = AKS.reservedRanges.find((other) => overlaps(range, cidr(other)));
  if (reserved) return [invalid(path, text, `This overlaps ${reserved}, which AKS reserves. Choose another range.`)];
  return errorIf(!isPrivate(range), path, text, `This is not private. Choose from ${PRIVATE_RANGES_IN_WORDS}.`);
}

/** Reports each range that overlaps an earlier one. Ranges that do not parse are left to other checks. */
export function overlapErrors(ranges: readonly { path: Path; text: string }[]): ValidationError[] {
  const parsed = ranges.flatMap(({ path, text }) => {
    const range = parseCidr(text);
    return range ? [{ path, text, range }] : [];
  });
  return parsed.flatMap(({ path, text, range }, index) => {
    const other = parsed.slice(0, index).find((earlier) => overlaps(earlier.range, range));
    if (!other) return [];
    return [invalid(path, text, `This overlaps ${other.path.join(".")}. Move one of the two ranges.`)];
  });
}

/** Checks the list of those who may reach a service at its public address. */
export function allowedIpErrors(allowedIps: readonly string[], service: string): ValidationError[] {
  const fix = "Give your public address, or remove allowedIps and reach a private one through network.peerings.";
  return allowedIps.flatMap((text, index) => {
    const [path, range] = [["allowedIps", index], parseCidr(text)];
    if (!range) return cidrErrors(path, text);
    if (range.prefixLength < WIDEST_ALLOWED_PREFIX) {
      return [invalid(path, text, `This opens the ${service} to much of the internet. Give your own addresses.`)];
    }
    return errorIf(!isPublic(range), path, text, `A public ${service} never sees this address. ${fix}`);
  });
}
