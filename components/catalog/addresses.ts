import { addressAt, cidr, formatCidr, subrange } from "../util/cidr";
import type { Range } from "../util/ranges";
import { mapStorageSubnets, STORAGE_SUBNET_KEYS, STORAGE_SUBNETS, type StorageSubnetKey } from "./storage-subnets";

/** These ranges are fixed at creation, so they must never change between releases. */
export const DEFAULT_RANGES = {
  addressSpace: "10.100.0.0/16",
  podCidr: "100.64.0.0/12",
  serviceCidr: "100.80.0.0/16",
} as const;

/** The Instance Metadata Service, which issues the node's tokens, and WireServer, which holds its bootstrap secrets. */
export const AZURE_HOST_ADDRESSES = ["169.254.169.254/32", "168.63.129.16/32"];

/** The prefix lengths that a network's address space may have. */
export const ADDRESS_SPACE_PREFIX: Range = { min: 8, max: 24 };

/** The number of addresses that Azure reserves in every subnet. */
export const RESERVED_PER_SUBNET = 5;

/** The range of every subnet, including the optional ones that a network does not have. */
export interface AddressPlan extends Readonly<Record<StorageSubnetKey, string>> {
  /** The subnet of the AKS nodes. */
  readonly nodes: string;
  /** The subnet of the private endpoints. */
  readonly endpoints: string;
  /** The subnet of Azure Bastion. */
  readonly bastion: string;
  /** The subnet of servers such as CycleCloud's. */
  readonly servers: string;
  /** The address of the login load balancer, in the node subnet. */
  readonly login: string;
  /** The number of nodes that fit in the node subnet. */
  readonly nodeCapacity: number;
}

/**
 * Gives each subnet a fixed part of the address space, so that no subnet moves when another is added. Nodes take the
 * first half. Endpoints, Bastion and servers take a sixteenth each, and storage subnets take the slots in their table.
 */
export function planAddresses(addressSpace: string): AddressPlan {
  const space = cidr(addressSpace);
  const nodes = subrange(space, 1, 0);
  return {
    nodes: formatCidr(nodes),
    endpoints: formatCidr(subrange(space, 4, 8)),
    ...mapStorageSubnets((key) => {
      const { extraBits, index } = STORAGE_SUBNETS[key].slot;
      return formatCidr(subrange(space, extraBits, index));
    }),
    bastion: formatCidr(subrange(space, 4, 12)),
    servers: formatCidr(subrange(space, 4, 13)),
    // Azure assigns addresses from the bottom of a subnet, so the last usable one stays free.
    login: addressAt(nodes, nodes.size - 2),
    nodeCapacity: nodes.size - RESERVED_PER_SUBNET - 1,
  };
}

/** The ranges in which a share's server can be: the endpoint subnet and every storage subnet. */
export function fileServerRanges(addressSpace: string): string[] {
  const plan = planAddresses(addressSpace);
  return [plan.endpoints, ...STORAGE_SUBNET_KEYS.map((key) => plan[key])];
}
