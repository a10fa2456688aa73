import * as network from "@pulumi/azure-native/network";
import * as pulumi from "@pulumi/pulumi";
import { placeIn, type AzureScope } from "../../common/azure-scope";
import type { Options } from "../../common/options";
import { createPublicAddress } from "./public-address";

/**
 * Identifies an Azure Bastion host, as the `az network bastion` commands require.
 *
 * @comment input
 */
export interface BastionReference {
  /** The id of the Bastion host. */
  id: pulumi.Input<string>;
  /** The name of the Bastion host. */
  name: pulumi.Input<string>;
  /** The name of the Bastion host's resource group. */
  resourceGroupName: pulumi.Input<string>;
}

export function createBastion(
  name: string,
  args: AzureScope,
  subnetId: pulumi.Input<string>,
  options: Options,
): BastionReference {
  const address = createPublicAddress(name, args, "bastion", options);
  const host = new network.BastionHost(
    name,
    {
      ...placeIn(args),
      bastionHostName: `bas-${args.name}`,
      sku: { name: "Standard" },
      enableTunneling: true,
      // The login nodes are behind a load balancer, so there is no VM id to connect to.
      enableIpConnect: true,
      ipConfigurations: [{ name: "main", subnet: { id: subnetId }, publicIPAddress: { id: address.id } }],
    },
    options,
  );
  return { id: host.id, name: host.name, resourceGroupName: args.resourceGroupName };
}

export function bastionCommand(verb: "ssh" | "tunnel", bastion: BastionReference): pulumi.Output<string> {
  const { resourceGroupName, name } = bastion;
  return pulumi.interpolate`az network bastion ${verb} --resource-group ${resourceGroupName} --name ${name}`;
}
