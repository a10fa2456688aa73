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
import { formatPath, type Path } from "../util/paths";
import type { Range } from "../util/ranges";
import { errorIf, invalid, type ValidationError } from "./errors";

export function cidrErrors(path: Path, text: string): ValidationError[] {
  const [address = "", prefixLength] = text.split("/");
  const hasHostBits = parseCidr(address) !== undefined && Number(prefixLength) < 32;
  const message = hasHostBits
    ? "This CIDR has host bits set. Use the range's first address, or drop the prefix length for this one address."
    : "Expected an IPv4 address or CIDR, such as 10.0.0.4 or 10.0.0.0/24.";
  return errorIf(!parseCidr(text), path, text, message);
}

/** Checks a range from which nodes, pods or services take their addresses. */
export function clusterRangeErrors(path: Path, text: string, prefix: Range): ValidationError[] {
  const range = parseCidr(text);
  if (!range) return cidrErrors(path, text);
  if (range.prefixLength < prefix.min || range.prefixLength > prefix.max) {
    return [invalid(path, text, `Expected a prefix length from /${prefix.min} to /${prefix.max}.`)];
  }
  const reserved = AKS.reservedRanges.find((other) => overlaps(range, cidr(other)));
  if (reserved) return [invalid(path, text, `This overlaps ${reserved}, which AKS reserves. Choose another range.`)];
  return errorIf(!isPrivate(range), path, text, `Expected a private range, within one of ${PRIVATE_RANGES_IN_WORDS}.`);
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
    return [invalid(path, text, `This overlaps ${formatPath(other.path)}. Move one of the two ranges.`)];
  });
}

/** Checks the source ranges that may reach a service at its public IP address. */
export function allowedIpErrors(allowedIps: readonly string[], service: string): ValidationError[] {
  const fix = "Use your public IP address, or remove allowedIps and connect privately from a peered network.";
  return allowedIps.flatMap((text, index) => {
    const path = ["allowedIps", index];
    const range = parseCidr(text);
    if (!range) return cidrErrors(path, text);
    if (range.prefixLength < WIDEST_ALLOWED_PREFIX) {
      return [invalid(path, text, `This opens the ${service} to much of the internet. List only your own addresses.`)];
    }
    return errorIf(
      !isPublic(range),
      path,
      text,
      `A public ${service} never gets a connection from this address. ${fix}`,
    );
  });
}
