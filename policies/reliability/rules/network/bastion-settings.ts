import { BASTION } from "../../../../components/catalog/bastion";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isSubnetNamed, rangesIn, subnetPrefixes, subnetsOf } from "../../../reading/network";

const { subnetName: SUBNET_NAME, maxPrefixLength } = BASTION;

export const bastionSettings: ResourceRule = {
  id: "bastion-settings",
  level: "mandatory",
  severity: "medium",
  reason:
    "Azure Bastion requires a subnet of /26 or larger named AzureBastionSubnet, and the Standard SKU or higher for " +
    "native client tunneling.",
  fix: "Put the Bastion host in such a subnet, and set sku.name to Standard when enableTunneling is true.",
  kinds: [Kind.VirtualNetwork, Kind.Subnet, Kind.BastionHost],
  *check(resource) {
    const { props } = resource;
    const subnets = subnetsOf(resource).filter((subnet) => isSubnetNamed(subnet, SUBNET_NAME));
    for (const prefix of subnets.flatMap(subnetPrefixes)) {
      if (rangesIn([prefix]).some(({ prefixLength }) => prefixLength > maxPrefixLength))
        yield prefix.violation(`Azure Bastion requires a subnet of /${maxPrefixLength} or larger.`);
    }
    if (resource.kind !== Kind.BastionHost) return;
    if (props.at("enableTunneling").isOn && props.at("sku.name").is("Basic", "Developer"))
      yield props.at("sku.name").violation("The Basic and Developer SKUs do not support tunneling.");
    for (const configuration of props.at("ipConfigurations").items()) {
      const id = configuration.at("subnet.id");
      if (id.text()?.endsWith(`/${SUBNET_NAME}`) === false)
        yield id.violation(`The subnet is not named ${SUBNET_NAME}.`);
    }
  },
};
