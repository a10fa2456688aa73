import { LUSTRE, NETAPP } from "./file-systems";

/** The subnet of a storage service that runs inside the virtual network, instead of behind a private endpoint. */
export interface StorageSubnet {
  /** The service, as messages name it. */
  readonly service: string;
  /** The subnet's name in Azure, which is also part of its URN. */
  readonly name: string;
  /** Its fixed place: the address space is split into `2 ** extraBits` equal parts, of which it takes one. */
  readonly slot: { readonly extraBits: number; readonly index: number };
  /** The security rule that lets the clients in. */
  readonly clientRule: { readonly name: string; readonly protocol: "Tcp" | "*"; readonly ports: readonly string[] };
  /** Whether the service's servers connect to each other within the subnet. */
  readonly hasInternalTraffic: boolean;
  /** Whether the servers need the NAT gateway. */
  readonly reachesInternet: boolean;
  /** The service to which Azure requires the subnet to be delegated. */
  readonly delegation: string | undefined;
}

/**
 * The key of a row is the argument of `Network` that creates the subnet. With `SubnetId` appended, it is the output of
 * `Network` and the argument of `ExistingSubnets` and `SharedStorage`. The last two sixteenths are still free.
 */
export const STORAGE_SUBNETS = {
  netApp: {
    service: "Azure NetApp Files",
    name: "netapp",
    slot: { extraBits: 4, index: 9 },
    // NFSv3 also uses UDP, to find its services and to take locks.
    clientRule: { name: "AllowNfs", protocol: "*", ports: NETAPP.ports },
    hasInternalTraffic: false,
    reachesInternet: false,
    delegation: NETAPP.delegation,
  },
  lustre: {
    service: "Azure Managed Lustre",
    name: "lustre",
    slot: { extraBits: 3, index: 5 },
    clientRule: { name: "AllowLustre", protocol: "Tcp", ports: LUSTRE.ports },
    hasInternalTraffic: true,
    // Its servers report to Azure's public endpoints.
    reachesInternet: true,
    delegation: undefined,
  },
} as const satisfies Record<string, StorageSubnet>;

export type StorageSubnetKey = keyof typeof STORAGE_SUBNETS;
export type StorageSubnetIdKey = `${StorageSubnetKey}SubnetId`;

export const STORAGE_SUBNET_KEYS = Object.keys(STORAGE_SUBNETS) as readonly StorageSubnetKey[];

export function subnetIdKey(key: StorageSubnetKey): StorageSubnetIdKey {
  return `${key}SubnetId`;
}

/** One value for each storage subnet, by its key. */
export function mapStorageSubnets<T>(valueOf: (key: StorageSubnetKey) => T): Record<StorageSubnetKey, T> {
  return Object.fromEntries(STORAGE_SUBNET_KEYS.map((key) => [key, valueOf(key)])) as Record<StorageSubnetKey, T>;
}
