import { interrupts, MIGRATE_TO_NEW_STACK, on, refused, safe, WAIVE_IF_UNUSED, WARN_USERS } from "../consequences";
import type { AzureRows } from "../row";
import { WAIVE_AT_QUIET_TIME } from "./compute";
import { GROUP_AND_REGION, GROUP_ID } from "./scopes";

const NETWORK = `${GROUP_ID}/providers/Microsoft.Network`;
const VNET_ID = `${NETWORK}/virtualNetworks/{virtualNetworkName}`;
const SECURITY_GROUP_ID = `${NETWORK}/networkSecurityGroups/{networkSecurityGroupName}`;
const ENDPOINT_ID = `${NETWORK}/privateEndpoints/{privateEndpointName}`;
const DNS_ZONE_ID = `${NETWORK}/privateDnsZones/{privateZoneName}`;
const resourceProviders = ["Microsoft.Network"];

export const NETWORK_TYPES = {
  VirtualNetwork: {
    token: "azure-native:network:VirtualNetwork",
    idTemplate: VNET_ID,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "virtualNetworkName"],
    onDelete: interrupts("Everything in the virtual network loses its IP address.", MIGRATE_TO_NEW_STACK),
    fields: [
      on(["addressSpace"], refused("Azure cannot move an address range with subnets in use.", MIGRATE_TO_NEW_STACK)),
    ],
  },
  Subnet: {
    token: "azure-native:network:Subnet",
    idTemplate: `${VNET_ID}/subnets/{subnetName}`,
    resourceProviders,
    replaceOnChanges: ["resourceGroupName", "virtualNetworkName", "subnetName"],
    onDelete: interrupts("Everything in the subnet loses its IP address.", MIGRATE_TO_NEW_STACK),
    fields: [
      on(
        ["addressPrefix", "defaultOutboundAccess"],
        refused("This setting cannot change while the subnet is in use.", MIGRATE_TO_NEW_STACK),
      ),
    ],
  },
  Peering: {
    token: "azure-native:network:VirtualNetworkPeering",
    idTemplate: `${VNET_ID}/virtualNetworkPeerings/{virtualNetworkPeeringName}`,
    resourceProviders,
    replaceOnChanges: ["resourceGroupName", "virtualNetworkName", "virtualNetworkPeeringName", "remoteVirtualNetwork"],
    onDelete: interrupts(
      "Sessions and mounts from the peered network break, and a CI runner there cannot reach a private API server.",
      "Move that traffic to another peering first.",
    ),
  },
  PublicAddress: {
    token: "azure-native:network:PublicIPAddress",
    idTemplate: `${NETWORK}/publicIPAddresses/{publicIpAddressName}`,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "publicIpAddressName", "sku"],
    onDelete: interrupts("Connections that use this IP address break, and Azure does not give the address back."),
    fields: [on(["zones"], refused("The zones of a public IP address are fixed at creation."))],
  },
  NatGateway: {
    token: "azure-native:network:NatGateway",
    internal: true,
    idTemplate: `${NETWORK}/natGateways/{natGatewayName}`,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "natGatewayName"],
    onDelete: interrupts("Outbound connections from the gateway's subnets break, including those that pull images."),
  },
  SecurityGroup: {
    token: "azure-native:network:NetworkSecurityGroup",
    idTemplate: SECURITY_GROUP_ID,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "networkSecurityGroupName"],
    onDelete: safe("Azure deletes a network security group only once no subnet or network interface uses it."),
  },
  SecurityRule: {
    token: "azure-native:network:SecurityRule",
    idTemplate: `${SECURITY_GROUP_ID}/securityRules/{securityRuleName}`,
    resourceProviders,
    replaceOnChanges: ["resourceGroupName", "networkSecurityGroupName", "securityRuleName"],
    onDelete: interrupts("New connections that only this rule allowed are blocked.", WAIVE_IF_UNUSED),
  },
  NetworkInterface: {
    token: "azure-native:network:NetworkInterface",
    idTemplate: `${NETWORK}/networkInterfaces/{networkInterfaceName}`,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "networkInterfaceName"],
    onDelete: interrupts("The VM loses this private IP address, and connections to it break.", WAIVE_IF_UNUSED),
    fields: [on(["ipConfigurations.*.subnet"], interrupts("The VM restarts with a new address.", WAIVE_AT_QUIET_TIME))],
  },
  BastionHost: {
    token: "azure-native:network:BastionHost",
    idTemplate: `${NETWORK}/bastionHosts/{bastionHostName}`,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "bastionHostName"],
    onDelete: interrupts("All sessions and tunnels through Azure Bastion end.", WARN_USERS),
  },
  PrivateEndpoint: {
    token: "azure-native:network:PrivateEndpoint",
    idTemplate: ENDPOINT_ID,
    resourceProviders,
    replaceOnChanges: [...GROUP_AND_REGION, "privateEndpointName", "subnet"],
    onDelete: interrupts("The service behind the endpoint becomes unreachable. If it serves shares, mounts hang."),
  },
  DnsZoneGroup: {
    token: "azure-native:network:PrivateDnsZoneGroup",
    idTemplate: `${ENDPOINT_ID}/privateDnsZoneGroups/{privateDnsZoneGroupName}`,
    resourceProviders,
    replaceOnChanges: ["resourceGroupName", "privateEndpointName", "privateDnsZoneGroupName"],
    onDelete: interrupts(
      "The private endpoint's DNS records are deleted, so new mounts and connections fail.",
      WAIVE_IF_UNUSED,
    ),
  },
  PrivateDnsZone: {
    token: "azure-native:privatedns:PrivateZone",
    internal: true,
    idTemplate: DNS_ZONE_ID,
    resourceProviders,
    replaceOnChanges: ["resourceGroupName", "privateZoneName"],
    onDelete: interrupts("The zone's names stop resolving, so new mounts and connections fail.", WAIVE_IF_UNUSED),
  },
  DnsZoneLink: {
    token: "azure-native:privatedns:VirtualNetworkLink",
    internal: true,
    idTemplate: `${DNS_ZONE_ID}/virtualNetworkLinks/{virtualNetworkLinkName}`,
    resourceProviders,
    replaceOnChanges: ["resourceGroupName", "privateZoneName", "virtualNetworkLinkName", "virtualNetwork"],
    onDelete: interrupts("The linked virtual network can no longer resolve the zone's names.", WAIVE_IF_UNUSED),
  },
} as const satisfies AzureRows;
