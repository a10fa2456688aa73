import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { allPoolsOf } from "../../../reading/aks";
import { subnetWithId } from "../../../reading/network";

export const aksNatGateway: StackRule = {
  id: "aks-nat-gateway",
  level: "mandatory",
  severity: "high",
  reason:
    "A cluster that goes out through your NAT gateway needs it on every node subnet, and its address among the authorized ranges.",
  fix: "Attach the gateway to the subnet, and add its public address to authorizedIPRanges.",
  kinds: [Kind.ManagedCluster],
  *checkAmong(cluster, inventory) {
    const outbound = cluster.props.at("networkProfile.outboundType");
    if (!outbound.is("userAssignedNATGateway")) return;
    const subnets = allPoolsOf(cluster, inventory).flatMap(
      (pool) => subnetWithId(pool.at("vnetSubnetID"), inventory) ?? [],
    );
    for (const subnet of new Set(subnets)) {
      if (subnet.props.at("natGateway").isEmpty) yield outbound.violation(`${subnet.name} has no NAT gateway.`);
    }
    // An address that the stack creates cannot have been typed in, so the cluster must take it from that resource.
    const ranges = cluster.props.at("apiServerAccessProfile.authorizedIPRanges");
    const addresses = inventory.all(Kind.PublicAddress).filter((address) => inventory.waitsFor(cluster, address));
    if (
      ranges.isWhole &&
      !ranges.isEmpty &&
      addresses.length > 0 &&
      !addresses.some((address) => inventory.dependsOn(cluster, address))
    ) {
      yield ranges.violation("The gateway's own address is not among these, so the nodes are locked out.");
    }
  },
};
