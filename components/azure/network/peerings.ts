import * as network from "@pulumi/azure-native/network";
import type * as pulumi from "@pulumi/pulumi";
import { resourceId } from "../../catalog/azure-ids";
import { TOKENS } from "../../catalog/resource-types";
import { replacingFixedFields, type Options } from "../../common/options";
import { sortedEntries } from "../../util/collections";
import type { NetworkArgs, PeeringArgs } from "./args";
import { providerFor } from "./other-subscription";

/** Azure sets these when the remote side is created or its network changes, which a refresh would report as drift. */
const REPORTED_FIELDS = [
  "peeringState",
  "peeringSyncLevel",
  "remoteAddressSpace",
  "remoteVirtualNetworkAddressSpace",
  "remoteBgpCommunities",
];

/** The options must serialize writes to the virtual network. */
export function createPeerings(name: string, args: NetworkArgs, vnet: network.VirtualNetwork, inTurn: Options): void {
  const options = { ...replacingFixedFields(inTurn, TOKENS.Peering), ignoreChanges: REPORTED_FIELDS };
  for (const [key, peering] of sortedEntries(args.peerings)) {
    // The remote side comes first, because its gateway can be used only once it allows gateway transit.
    if (peering.createReturnPeering !== false) createReturnPeering(`${name}-from-${key}`, args, peering, vnet, options);
    new network.VirtualNetworkPeering(
      `${name}-to-${key}`,
      {
        resourceGroupName: args.resourceGroupName,
        virtualNetworkName: vnet.name,
        virtualNetworkPeeringName: `to-${key}`,
        remoteVirtualNetwork: { id: peering.vnetId },
        allowVirtualNetworkAccess: true,
        allowForwardedTraffic: true,
        useRemoteGateways: peering.useRemoteGateways ?? false,
      },
      options,
    );
  }
}

function createReturnPeering(
  name: string,
  args: NetworkArgs,
  peering: PeeringArgs,
  vnet: network.VirtualNetwork,
  options: Options,
): pulumi.Resource {
  const remote = resourceId(peering.vnetId, "a virtual network");
  return new network.VirtualNetworkPeering(
    name,
    {
      resourceGroupName: remote.resourceGroupName,
      virtualNetworkName: remote.name,
      virtualNetworkPeeringName: `to-vnet-${args.name}`,
      remoteVirtualNetwork: { id: vnet.id },
      allowVirtualNetworkAccess: true,
      allowGatewayTransit: peering.useRemoteGateways ?? false,
    },
    { ...options, provider: providerFor(name, remote.subscriptionId, options.parent) },
  );
}
