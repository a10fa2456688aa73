import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isSubnetNamed, subnetsOf } from "../../../reading/network";

/** Azure allows none on these. */
const EXEMPT = ["GatewaySubnet", "AzureFirewallSubnet", "AzureFirewallManagementSubnet", "RouteServerSubnet"];

export const subnetSecurityGroup: ResourceRule = {
  id: "subnet-security-group",
  level: "advisory",
  severity: "medium",
  reason: "Nothing filters the traffic of a subnet without a security group.",
  fix: "Set the subnet's networkSecurityGroup.",
  covers: ["Azure.VNET.UseNSGs", "CKV2_AZURE_31"],
  kinds: [Kind.VirtualNetwork, Kind.Subnet],
  *check(resource) {
    for (const subnet of subnetsOf(resource)) {
      const group = subnet.at("networkSecurityGroup");
      if (group.isEmpty && !isSubnetNamed(subnet, ...EXEMPT))
        yield group.violation("The subnet has no security group.");
    }
  },
};
