import * as network from "@pulumi/azure-native/network";
import * as pulumi from "@pulumi/pulumi";
import { DEFAULT_RANGES, planAddresses } from "../../catalog/addresses";
import { vnetOf } from "../../catalog/azure-ids";
import { TOKENS } from "../../catalog/resource-types";
import {
  mapStorageSubnets,
  STORAGE_SUBNETS,
  subnetIdKey,
  type StorageSubnetIdKey,
  type StorageSubnetKey,
} from "../../catalog/storage-subnets";
import { placeIn } from "../../common/azure-scope";
import type { Options } from "../../common/options";
import { after, oneAtATime } from "../../common/ordering";
import { required } from "../../util/collections";
import type { ExistingSubnets, NetworkArgs } from "./args";
import { createBastion, type BastionReference } from "./bastion";
import { createPeerings } from "./peerings";
import { createPublicAddress } from "./public-address";
import { createSubnets } from "./subnets";

/** A new or an existing virtual network. */
export interface VirtualNetwork extends Omit<ExistingSubnets, StorageSubnetIdKey> {
  readonly id: pulumi.Output<string>;
  readonly storageSubnetIds: Record<StorageSubnetKey, pulumi.Input<string> | undefined>;
  readonly bastion?: BastionReference;
}

export function existingVirtualNetwork(subnets: ExistingSubnets): VirtualNetwork {
  return {
    ...subnets,
    id: pulumi.output(subnets.nodeSubnetId).apply(vnetOf),
    storageSubnetIds: mapStorageSubnets((key) => subnets[subnetIdKey(key)]),
  };
}

export function createVirtualNetwork(name: string, args: NetworkArgs, options: Options): VirtualNetwork {
  const { addressSpace = DEFAULT_RANGES.addressSpace } = args;
  const vnet = new network.VirtualNetwork(
    name,
    { ...placeIn(args), virtualNetworkName: `vnet-${args.name}`, addressSpace: { addressPrefixes: [addressSpace] } },
    options,
  );
  const nat = createNatGateway(name, args, options);
  // Azure refuses concurrent writes to one network, and using a subnet is such a write too. The subnets come last so
  // that resources in them wait for everything, yet have no input that depends on a peering, which may be replaced.
  const inTurn = oneAtATime(options, TOKENS.Peering, TOKENS.Subnet);
  createPeerings(name, args, vnet, inTurn);
  const subnets = createSubnets(name, args, { vnet, natGatewayId: nat.id }, inTurn);
  const settled = ({ id }: network.Subnet): pulumi.Output<string> => after(id, ...Object.values(subnets));
  return {
    id: vnet.id,
    nodeSubnetId: settled(required(subnets, "nodes")),
    endpointSubnetId: settled(required(subnets, "endpoints")),
    storageSubnetIds: mapStorageSubnets((key) => {
      const subnet = subnets[STORAGE_SUBNETS[key].name];
      return subnet && settled(subnet);
    }),
    serverSubnetId: subnets.servers && settled(subnets.servers),
    bastion: subnets.bastion && createBastion(name, args, settled(subnets.bastion), options),
    egressAddress: nat.address,
    loginAddress: planAddresses(addressSpace).login,
  };
}

function createNatGateway(
  name: string,
  args: NetworkArgs,
  options: Options,
): { id: pulumi.Output<string>; address: pulumi.Output<string> } {
  const address = createPublicAddress(name, args, "egress", options);
  const gateway = new network.NatGateway(
    name,
    {
      ...placeIn(args),
      sku: { name: "Standard" },
      natGatewayName: `nat-${args.name}`,
      publicIpAddresses: [{ id: address.id }],
    },
    options,
  );
  return { id: gateway.id, address: pulumi.interpolate`${address.ipAddress}` };
}
