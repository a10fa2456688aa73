import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { familyOf } from "../../../reading/network";
import { concurrentWith } from "../../../reading/writers";

const SUBNET_USERS = [
  Kind.PrivateEndpoint,
  Kind.NetworkInterface,
  Kind.BastionHost,
  Kind.ManagedCluster,
  Kind.NetAppVolume,
  Kind.Lustre,
];

export const peeringOrder: StackRule = {
  id: "peering-order",
  level: "advisory",
  severity: "medium",
  reason:
    "A peering fails with ReferencedResourceNotProvisioned while a subnet of its network is written or put to use, and the provider does not retry that.",
  fix: "Let the network's subnets depend on its peerings.",
  kinds: [Kind.Peering],
  *checkAmong(peering, inventory) {
    const { siblings: subnets } = familyOf(peering, inventory);
    const users = inventory
      .all(...SUBNET_USERS)
      .filter((user) => subnets.some((subnet) => inventory.dependsOn(user, subnet)));
    const rival = concurrentWith(peering, [...subnets, ...users], inventory);
    if (rival)
      yield peering.props.at("virtualNetworkName").violation(`This is written at the same time as ${rival.name}.`);
  },
};
