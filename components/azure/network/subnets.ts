import * as network from "@pulumi/azure-native/network";
import type * as pulumi from "@pulumi/pulumi";
import { DEFAULT_RANGES, planAddresses } from "../../catalog/addresses";
import { BASTION } from "../../catalog/bastion";
import { NETAPP } from "../../catalog/file-systems";
import { placeIn } from "../../common/azure-scope";
import type { Options } from "../../common/options";
import { normalRanges } from "../../util/cidr";
import type { NetworkArgs, NetworkSettings } from "./args";
import {
  bastionRules,
  endpointRules,
  lustreRules,
  netAppRules,
  nodeRules,
  serverRules,
  type SecurityRule,
} from "./security-rules";

interface SubnetSpec {
  readonly role: string;
  readonly range: string;
  readonly rules: SecurityRule[];
  readonly reachesInternet?: boolean;
  readonly more?: Partial<network.SubnetArgs>;
}

/** Those who may mount the shares. */
export function nfsClientsOf({
  addressSpace = DEFAULT_RANGES.addressSpace,
  nfsClients = [],
}: NetworkSettings): string[] {
  return normalRanges([addressSpace, ...nfsClients]);
}

function subnetSpecs(args: NetworkArgs): SubnetSpec[] {
  const { addressSpace = DEFAULT_RANGES.addressSpace, podCidr = DEFAULT_RANGES.podCidr, sshClients = [] } = args;
  const { nodes, endpoints, netApp, lustre, bastion, servers } = planAddresses(addressSpace);
  const clients = nfsClientsOf(args);
  const serverClients = normalRanges(args.serverClients ?? []);
  const delegations = [{ name: "netapp", serviceName: NETAPP.delegation }];
  const specs = [
    {
      ...{
        role: "nodes",
        range: nodes,
        rules: nodeRules(nodes, podCidr, normalRanges(sshClients)),
        reachesInternet: true,
      },
      // AKS needs this off for its own endpoint.
      more: { privateEndpointNetworkPolicies: "Disabled" },
    },
    { role: "endpoints", range: endpoints, rules: endpointRules(endpoints, clients) },
    args.netApp && { role: "netapp", range: netApp, rules: netAppRules(netApp, clients), more: { delegations } },
    // Its servers report to Azure's public endpoints.
    args.lustre && { role: "lustre", range: lustre, rules: lustreRules(lustre, clients), reachesInternet: true },
    args.bastion && {
      role: "bastion",
      range: bastion,
      rules: bastionRules(),
      more: { subnetName: BASTION.subnetName },
    },
    args.servers && { role: "servers", range: servers, rules: serverRules(serverClients), reachesInternet: true },
  ];
  return specs.filter((spec) => typeof spec === "object");
}

/** Returns the subnets by role. Give options under which the network's writers take turns. */
export function createSubnets(
  name: string,
  args: NetworkArgs,
  { vnet, natGatewayId }: { vnet: network.VirtualNetwork; natGatewayId: pulumi.Input<string> },
  options: Options,
): Record<string, network.Subnet> {
  const subnets: Record<string, network.Subnet> = {};
  for (const { role, range, rules, reachesInternet, more } of subnetSpecs(args)) {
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
        // Without this the security group does not filter private endpoints.
        privateEndpointNetworkPolicies: "Enabled",
        ...more,
      },
      options,
    );
  }
  return subnets;
}
