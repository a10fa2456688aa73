import type * as pulumi from "@pulumi/pulumi";
import type { AzureScope } from "../../common/azure-scope";

/** A private DNS zone of the network: for the AKS API server, Azure Files, Key Vault or Blob Storage. */
export enum DnsZone {
  Kubernetes = "kubernetes",
  File = "file",
  Vault = "vault",
  Blob = "blob",
}

/** A peering with another virtual network, such as the hub that holds your CI runners and VPN gateway. */
export interface PeeringArgs {
  /** The resource id of the remote virtual network. It may be in another subscription. */
  vnetId: string;
  /**
   * The address ranges that are reached through the peering, such as `10.0.0.0/16`. They are used only to check for
   * overlapping ranges and missing routes, and are not sent to Azure. Default: none.
   */
  addressSpaces?: string[];
  /**
   * Whether to use the remote network's VPN or ExpressRoute gateway, so that clients behind the gateway reach this
   * network. The remote network must have a gateway. Default: false.
   */
  useRemoteGateways?: boolean;
  /**
   * Whether to also create the remote network's side of the peering. Disable this if that network's owners create it.
   * Default: true.
   */
  createReturnPeering?: boolean;
  /**
   * The private DNS zones to link to the remote network. Azure refuses to link two zones of the same name to one
   * network, so omit `file` and `vault` if it already has them. Default: all but `blob`.
   */
  dnsZones?: DnsZone[];
}

/** The settings of the virtual network. */
export interface NetworkSettings {
  /**
   * The network's address space: a private range from /8 to /24, which is divided into the subnets. Fixed at creation.
   * Default: `10.100.0.0/16`.
   */
  addressSpace?: string;
  /** The virtual networks to peer with, each under a name that you choose. Default: none. */
  peerings?: Record<string, PeeringArgs>;
  /**
   * Private address ranges outside the network that may mount the shares, such as `10.20.0.0/24`. NFS gives them root
   * access. Default: none.
   */
  nfsClients?: string[];
  /**
   * The resource ids of existing storage accounts whose Blob service gets a private endpoint in the network, so that
   * jobs and Lustre imports reach them even if they refuse public traffic. This grants no role. Default: none.
   */
  blobAccountIds?: string[];
  /**
   * Whether to add Azure Bastion, for SSH and tunnels from outside the network. It requires an `addressSpace` of /22 or
   * larger. Default: false.
   */
  bastion?: boolean;
}

/** Existing subnets, all in one virtual network. Their routes and security rules are not changed. */
export interface ExistingSubnets {
  /** The id of the subnet for AKS nodes and VMs. */
  nodeSubnetId: pulumi.Input<string>;
  /** The id of the subnet for private endpoints. Any host that reaches it can mount the shares as root. */
  endpointSubnetId: pulumi.Input<string>;
  /** The id of the subnet for NetApp shares, which must be delegated to `Microsoft.NetApp/volumes`. Default: none. */
  netAppSubnetId?: pulumi.Input<string>;
  /** The id of the subnet for Lustre shares. Default: none. */
  lustreSubnetId?: pulumi.Input<string>;
  /** The id of the subnet for the CycleCloud server. Default: none. */
  serverSubnetId?: pulumi.Input<string>;
  /**
   * The public IPv4 address from which the nodes reach the internet, such as the address of a NAT gateway or a
   * firewall.
   */
  egressAddress: pulumi.Input<string>;
  /** An unused IPv4 address in the node subnet, for the login nodes' load balancer. */
  loginAddress: string;
}

/** The ids of existing private DNS zones, which may be in another subscription. */
export interface ExistingDnsZones {
  /** The id of the zone for Azure Files, such as `privatelink.file.core.windows.net`. Default: a new zone. */
  file?: pulumi.Input<string>;
  /** The id of the zone for Key Vault, such as `privatelink.vaultcore.azure.net`. Default: a new zone. */
  vault?: pulumi.Input<string>;
  /**
   * The id of the zone for Blob Storage, such as `privatelink.blob.core.windows.net`.
   * Default: a new zone, if one is needed.
   */
  blob?: pulumi.Input<string>;
  /**
   * The id of the zone for a private AKS API server, such as `privatelink.westus3.azmk8s.io`.
   * Default: a new zone, if one is needed.
   */
  kubernetes?: pulumi.Input<string>;
}

/** The arguments of `Network`. */
export interface NetworkArgs extends NetworkSettings, AzureScope {
  /**
   * Existing subnets to use instead of a new network. Also set `addressSpace` to the range of their virtual network.
   * Default: none.
   */
  existingSubnets?: ExistingSubnets;
  /**
   * Existing private DNS zones to use instead of new ones. They are linked to a new network, and must already be linked
   * to an existing one. Default: none.
   */
  existingDnsZones?: ExistingDnsZones;
  /** The pod CIDR of the AKS cluster in this network, which the security rules allow. Default: `100.64.0.0/12`. */
  podCidr?: string;
  /** Whether to create a private DNS zone for a private AKS API server. Default: false. */
  privateApiServer?: boolean;
  /** Whether to create a private DNS zone for Blob Storage endpoints. Default: false. */
  blobEndpoints?: boolean;
  /** Whether to create a subnet for Azure NetApp Files. Default: false. */
  netApp?: boolean;
  /** Whether to create a subnet for Azure Managed Lustre. Default: false. */
  lustre?: boolean;
  /** The public address ranges that may reach a load balancer in the node subnet over SSH. Default: none. */
  sshClients?: string[];
  /** Whether to create a subnet for servers, such as the CycleCloud server. Default: false. */
  servers?: boolean;
  /** The public address ranges that may reach a CycleCloud server in the server subnet over HTTPS. Default: none. */
  serverClients?: string[];
}
