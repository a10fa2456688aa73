import * as pulumi from "@pulumi/pulumi";
import { scopeErrors } from "../../common/azure-scope";
import { childOptions } from "../../common/options";
import { prefixPaths } from "../../util/paths";
import { throwIfInvalid, type ValidationError } from "../../validation/errors";
import { DnsZone, type NetworkArgs } from "./args";
import type { BastionReference } from "./bastion";
import { networkErrors } from "./checks";
import { provideDnsZone } from "./dns-zones";
import { existingSubnetErrors, existingZoneErrors, newNetworkErrors } from "./existing";
import { createVirtualNetwork, existingVirtualNetwork } from "./virtual-network";

/** A virtual network with its subnets, a NAT gateway, private DNS zones, peerings and, if wanted, Bastion. */
export class Network extends pulumi.ComponentResource {
  /** The virtual network's id. */
  readonly vnetId: pulumi.Output<string>;
  /** The subnet for AKS nodes and VMs. */
  readonly nodeSubnetId: pulumi.Output<string>;
  /** The subnet for private endpoints. */
  readonly endpointSubnetId: pulumi.Output<string>;
  /** The subnet for Azure NetApp Files, with `netApp`. */
  readonly netAppSubnetId?: pulumi.Output<string>;
  /** The subnet for Azure Managed Lustre, with `lustre`. */
  readonly lustreSubnetId?: pulumi.Output<string>;
  /** The subnet for servers, with `servers`. */
  readonly serverSubnetId?: pulumi.Output<string>;
  /** The Bastion host, with `bastion`. */
  readonly bastion?: BastionReference;
  /** The public address from which the nodes reach the internet. */
  readonly egressAddress: pulumi.Output<string>;
  /** An address in the node subnet that is kept for the login load balancer. */
  readonly loginAddress: string;
  /** The DNS zone for Azure Files endpoints. */
  readonly fileDnsZoneId: pulumi.Output<string>;
  /** The DNS zone for Key Vault endpoints. */
  readonly vaultDnsZoneId: pulumi.Output<string>;
  /** The DNS zone for Blob storage endpoints, with `blobEndpoints`. */
  readonly blobDnsZoneId?: pulumi.Output<string>;
  /** The DNS zone for the AKS API server, with `privateApiServer`. */
  readonly apiServerDnsZoneId?: pulumi.Output<string>;

  constructor(name: string, args: NetworkArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`Network "${name}"`, argumentErrors(args));
    super("azure-slurm:index:Network", name, {}, opts);
    const options = childOptions(this, opts);

    const vnet = args.existingSubnets
      ? existingVirtualNetwork(args.existingSubnets)
      : createVirtualNetwork(name, args, options);
    const zone = (kind: DnsZone): pulumi.Output<string> =>
      provideDnsZone(name, args, { kind, vnetId: vnet.id }, options);

    this.vnetId = vnet.id;
    this.nodeSubnetId = pulumi.output(vnet.nodeSubnetId);
    this.endpointSubnetId = pulumi.output(vnet.endpointSubnetId);
    if (vnet.netAppSubnetId) this.netAppSubnetId = pulumi.output(vnet.netAppSubnetId);
    if (vnet.lustreSubnetId) this.lustreSubnetId = pulumi.output(vnet.lustreSubnetId);
    if (vnet.serverSubnetId) this.serverSubnetId = pulumi.output(vnet.serverSubnetId);
    this.bastion = vnet.bastion;
    this.egressAddress = pulumi.output(vnet.egressAddress);
    this.loginAddress = vnet.loginAddress;
    this.fileDnsZoneId = zone(DnsZone.File);
    this.vaultDnsZoneId = zone(DnsZone.Vault);
    if (args.blobEndpoints) this.blobDnsZoneId = zone(DnsZone.Blob);
    if (args.privateApiServer) this.apiServerDnsZoneId = zone(DnsZone.Kubernetes);
    this.registerOutputs();
  }
}

function argumentErrors(args: NetworkArgs): ValidationError[] {
  const { existingSubnets: subnets, existingDnsZones: zones = {} } = args;
  return [
    ...scopeErrors(args),
    ...networkErrors(args),
    ...(subnets
      ? [...newNetworkErrors(args), ...prefixPaths(["existingSubnets"], existingSubnetErrors(subnets, args))]
      : []),
    ...prefixPaths(["existingDnsZones"], existingZoneErrors(zones, args)),
  ];
}
