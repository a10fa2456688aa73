import { BASTION } from "../../../../components/catalog/bastion";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isSubnetNamed, rangesIn, subnetPrefixes, subnetsOf } from "../../../reading/network";

const { subnetName: SUBNET, maxPrefixLength } = BASTION;

export const bastionSettings: ResourceRule = {
  id: "bastion-settings",
  level: "mandatory",
  severity: "medium",
  reason: "Bastion needs a subnet of /26 or more named AzureBastionSubnet, and the Standard SKU for tunnels.",
  fix: "Give it such a subnet, and set sku.name to Standard.",
  kinds: [Kind.VirtualNetwork, Kind.Subnet, Kind.BastionHost],
  *check(resource) {
    const { props } = resource;
    for (const prefix of subnetsOf(resource)
      .filter((subnet) => isSubnetNamed(subnet, SUBNET))
      .flatMap(subnetPrefixes)) {
      if (rangesIn([prefix]).some(({ prefixLength }) => prefixLength > maxPrefixLength))
        yield prefix.violation("This is too small for Bastion.");
    }
    if (resource.kind !== Kind.BastionHost) return;
    if (props.at("enableTunneling").isOn && props.at("sku.name").is("Basic", "Developer"))
      yield props.at("sku.name").violation("This SKU has no tunnels.");
    for (const id of props
      .at("ipConfigurations")
      .items()
      .map((configuration) => configuration.at("subnet.id"))) {
      if (id.text()?.endsWith(`/${SUBNET}`) === false) yield id.violation("The subnet has another name.");
    }
  },
};
