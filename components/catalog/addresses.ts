import { addressAt, cidr, formatCidr, subrange } from "../util/cidr";
import type { Range } from "../util/ranges";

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
