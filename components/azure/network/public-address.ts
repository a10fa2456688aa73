import * as network from "@pulumi/azure-native/network";
import { placeIn, type AzureScope } from "../../common/azure-scope";
import type { Options } from "../../common/options";

export function createPublicAddress(
  name: string,
  scope: AzureScope,
  role: string,
  options: Options,
): network.PublicIPAddress {
  return new network.PublicIPAddress(
    `${name}-${role}`,
    {
      ...placeIn(scope),
      publicIpAddressName: `pip-${scope.name}-${role}`,
      sku: { name: "Standard" },
      publicIPAllocationMethod: "Static",
    },
    // Azure sets this once a NAT gateway uses the address, which a refresh would report as drift.
    { ...options, ignoreChanges: ["natGateway"] },
  );
}
