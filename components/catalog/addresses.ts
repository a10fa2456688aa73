import { AKS } from "./aks";
import {
  addressAt,
  cidr,
  formatCidr,
  isPrivate,
  overlaps,
  parseCidr,
  PRIVATE_RANGES_IN_WORDS,
  subrange,
  isPublic,
  WIDEST_ALLOWED_PREFIX,
} from "./cidr";
import { fault, faultIf, type Fault, type Path, type Range } from "./faults";

/** All three are fixed at creation, so they must never change between releases. */
export const DEFAULT_RANGES = {
  addressSpace: "10.100.0.0/16",
  podCidr: "100.64.0.0/12",
  serviceCidr: "100.80.0.0/16",
} as const;

/** The instance metadata service, which hands out the node's tokens, and the host agent, which has its bootstrap secrets. */
export const AZURE_HOST_ADDRESSES = ["169.254.169.254/32", "168.63.129.16/32"];

export const ADDRESS_SPACE_PREFIX: Range = { min: 8, max: 24 };

export const RESERVED_PER_SUBNET = 5;

export interface AddressPlan {
  /** The subnet of the AKS nodes. */
  readonly nodes: string;
  /** The subnet of the private endpoints. */
  readonly endpoints: string;
  /** The subnets that exist only where they are needed. */
  readonly netApp: string;
  readonly lustre: string;
  readonly bastion: string;
  readonly servers: string;
  /** The login load balancer's address. */
  readonly login: string;
  /** How many nodes the subnet holds beside that address. */
  readonly nodeCapacity: number;
}

/**
 * Gives each subnet a fixed share of the address space, so that no subnet moves when another appears.
 * Nodes take the first half. Then come a sixteenth each for endpoints and NetApp, an eighth for Lustre,
 * and a sixteenth each for Bastion and servers.
 */
export function planAddresses(addressSpace: string): AddressPlan {
  const space = cidr(addressSpace);
  const nodes = subrange(space, 1, 0);
  return {
    nodes: formatCidr(nodes),
    endpoints: formatCidr(subrange(space, 4, 8)),
    netApp: formatCidr(subrange(space, 4, 9)),
    lustre: formatCidr(subrange(space, 3, 5)),
    bastion: formatCidr(subrange(space, 4, 12)),
    servers: formatCidr(subrange(space, 4, 13)),
    // Azure hands out addresses from the bottom, so the last usable one stays free.
    login: addressAt(nodes, nodes.size - 2),
    nodeCapacity: nodes.size - RESERVED_PER_SUBNET - 1,
  };
}

export function cidrFaults(path: Path, text: string): Fault[] {
  const [address = "", prefixLength] = text.split("/");
  const hasHostBits = parseCidr(address) !== undefined && Number(prefixLength) < 32;
  const message = hasHostBits
    ? "A range must start at its first address. Give that one, or drop the suffix to mean this address alone."
    : "This is not an IPv4 address or range. Write a.b.c.d, or a.b.c.d/n.";
  return faultIf(!parseCidr(text), path, text, message);
}

/** Checks a range from which nodes, pods or services take their addresses. */
export function clusterRangeFaults(path: Path, text: string, prefix: Range): Fault[] {
  const range = parseCidr(text);
  if (!range) return cidrFaults(path, text);
  if (range.prefixLength < prefix.min || range.prefixLength > prefix.max) {
    return [fault(path, text, `Give a range from /${prefix.min} to /${prefix.max}.`)];
  }
  const reserved = AKS.reservedRanges.find((other) => overlaps(range, cidr(other)));
  if (reserved) return [fault(path, text, `This overlaps ${reserved}, which AKS reserves. Choose another range.`)];
  return faultIf(!isPrivate(range), path, text, `This is not private. Choose from ${PRIVATE_RANGES_IN_WORDS}.`);
}

/** Reports each range that overlaps an earlier one. Ranges that do not parse are left to other checks. */
export function overlapFaults(ranges: readonly { path: Path; text: string }[]): Fault[] {
  const parsed = ranges.flatMap(({ path, text }) => {
    const range = parseCidr(text);
    return range ? [{ path, text, range }] : [];
  });
  return parsed.flatMap(({ path, text, range }, index) => {
    const other = parsed.slice(0, index).find((earlier) => overlaps(earlier.range, range));
    if (!other) return [];
    return [fault(path, text, `This overlaps ${other.path.join(".")}. Move one of the two ranges.`)];
  });
}

/** Checks the list of those who may reach a service at its public address. */
export function allowedIpFaults(allowedIps: readonly string[], service: string): Fault[] {
  const fix = "Give your public address, or remove allowedIps and reach a private one through network.peerings.";
  return allowedIps.flatMap((text, index) => {
    const [path, range] = [["allowedIps", index], parseCidr(text)];
    if (!range) return cidrFaults(path, text);
    if (range.prefixLength < WIDEST_ALLOWED_PREFIX) {
      return [fault(path, text, `This opens the ${service} to much of the internet. Give your own addresses.`)];
    }
    return faultIf(!isPublic(range), path, text, `A public ${service} never sees this address. ${fix}`);
  });
}
