import * as network from "@pulumi/azure-native/network";
import type * as pulumi from "@pulumi/pulumi";
import { TOKENS } from "../catalog/resource-types";
import { placeIn, type AzureScope } from "./azure-scope";
import type { Options } from "./options";
import { oneAtATime } from "./ordering";

/**
 * The subnet and the private DNS zone of a private endpoint.
 *
 * @comment input
 */
export interface PrivateEndpointArgs {
  /** The resource id of the subnet that provides the endpoint's address. Changing it replaces the endpoint. */
  subnetId: pulumi.Input<string>;
  /**
   * The resource id of the service's private DNS zone, such as the zone `privatelink.blob.core.windows.net`. It must be
   * linked to the clients' virtual networks.
   */
  dnsZoneId: pulumi.Input<string>;
}

interface Service {
  readonly id: pulumi.Input<string>;
  readonly name: pulumi.Output<string>;
  readonly groupId: "blob" | "file" | "vault";
}

/**
 * Options that create private endpoints one at a time. Each one updates its subnet, and the provider gives up on a
 * conflict after three retries.
 */
export function withEndpointsInTurn(options: Options): Options {
  return oneAtATime(options, TOKENS.PrivateEndpoint);
}

/** Returns the resource after which the service's host name resolves to the endpoint. */
export function createPrivateEndpoint(
  name: string,
  args: AzureScope & { endpoint: PrivateEndpointArgs },
  { id, name: serviceName, groupId }: Service,
  options: Options,
): pulumi.Resource {
  const endpoint = new network.PrivateEndpoint(
    name,
    {
      ...placeIn(args),
      privateEndpointName: serviceName.apply((service) => `pe-${service}`),
      subnet: { id: args.endpoint.subnetId },
      privateLinkServiceConnections: [{ name: groupId, privateLinkServiceId: id, groupIds: [groupId] }],
    },
    // Azure empties this once the zone group exists, which a refresh would report as drift.
    { ...options, ignoreChanges: ["customDnsConfigs"] },
  );
  return new network.PrivateDnsZoneGroup(
    name,
    {
      resourceGroupName: args.resourceGroupName,
      privateEndpointName: endpoint.name,
      privateDnsZoneGroupName: "default",
      privateDnsZoneConfigs: [{ name: groupId, privateDnsZoneId: args.endpoint.dnsZoneId }],
    },
    options,
  );
}
