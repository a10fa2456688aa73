import * as network from "@pulumi/azure-native/network";
import type * as pulumi from "@pulumi/pulumi";
import { DEFAULT_RANGES, planAddresses } from "../../catalog/addresses";
import { BASTION } from "../../catalog/bastion";
import { STORAGE_SUBNET_KEYS, STORAGE_SUBNETS, type StorageSubnet } from "../../catalog/storage-subnets";
import { placeIn } from "../../common/azure-scope";
import type { Options } from "../../common/options";
import { normalRanges } from "../../util/cidr";
import type { NetworkArgs, NetworkSettings } from "./args";
import { bastionRules, endpointRules, nodeRules, serverRules, storageRules, type SecurityRule } from "./security-rules";

interface SubnetSpec {
  /** Part of the names of the subnet and its network security group. */
  readonly role: string;
  readonly range: string;
  readonly rules: SecurityRule[];
  readonly reachesInternet?: boolean;
  readonly overrides?: Partial<network.SubnetArgs>;
}

/** The address ranges that may mount the shares. */
export function nfsClientsOf({
  addressSpace = DEFAULT_RANGES.addressSpace,
  nfsClients = [],
}: NetworkSettings): string[] {
  return normalRanges([addressSpace, ...nfsClients]);
}

function subnetSpecs(args: NetworkArgs): SubnetSpec[] {
  const { addressSpace = DEFAULT_RANGES.addressSpace, podCidr = DEFAULT_RANGES.podCidr } = args;
  const plan = planAddresses(addressSpace);
  const clients = nfsClientsOf(args);
  const specs = [
    {
      role: "nodes",
      range: plan.nodes,
      rules: nodeRules(plan.nodes, podCidr, normalRanges(args.sshClients ?? [])),
      reachesInternet: true,
      // AKS requires this for its API server's private endpoint.
      overrides: { privateEndpointNetworkPolicies: "Disabled" },
    },
    { role: "endpoints", range: plan.endpoints, rules: endpointRules(plan.endpoints, clients) },
    ...STORAGE_SUBNET_KEYS.map((key) => args[key] && storageSubnetSpec(STORAGE_SUBNETS[key], plan[key], clients)),
    args.bastion && {
      role: "bastion",
      range: plan.bastion,
      rules: bastionRules(),
      overrides: { subnetName: BASTION.subnetName },
    },
    args.servers && {
      role: "servers",
      range: plan.servers,
      rules: serverRules(normalRanges(args.serverClients ?? [])),
      reachesInternet: true,
    },
  ];
  return specs.filter((spec) => typeof spec === "object");
}

function storageSubnetSpec(subnet: StorageSubnet, range: string, clients: string[]): SubnetSpec {
  const { name, reachesInternet, delegation } = subnet;
  return {
    role: name,
    range,
    rules: storageRules(subnet, range, clients),
    reachesInternet,
    overrides: delegation === undefined ? {} : { delegations: [{ name, serviceName: delegation }] },
  };
}

/** Returns the subnets by role. The options must serialize writes to the virtual network. */
export function createSubnets(
  name: string,
  args: NetworkArgs,
  { vnet, natGatewayId }: { vnet: network.VirtualNetwork; natGatewayId: pulumi.Input<string> },
  options: Options,
): Record<string, network.Subnet> {
  const subnets: Record<string, network.Subnet> = {};
  for (const { role, range, rules, reachesInternet, overrides } of subnetSpecs(args)) {
    const securityGroup = new network.NetworkSecurityGroup(
      `${name}-${role}`,
      { ...placeIn(args), networkSecurityGroupName: `nsg-${args.name}-${role}`, securityRules: rules },
      options,
    );
    subnets[role] = new network.Subnet(
      `${name}-${role}`,
      {
        resourceGroupName: args.resourceGroupName,
        virtualNetworkName: vnet.name,
        subnetName: role,
        addressPrefix: range,
        networkSecurityGroup: { id: securityGroup.id },
        natGateway: reachesInternet ? { id: natGatewayId } : undefined,
        defaultOutboundAccess: false,
        // Without this, the network security group does not filter traffic to private endpoints.
        privateEndpointNetworkPolicies: "Enabled",
        ...overrides,
      },
      options,
    );
  }
  return subnets;
}
