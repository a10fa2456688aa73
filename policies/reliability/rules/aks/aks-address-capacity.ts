import { RESERVED_PER_SUBNET } from "../../../../components/catalog/addresses";
import { AKS, withSurge } from "../../../../components/catalog/aks";
import { parseCidr } from "../../../../components/util/cidr";
import { sum } from "../../../../components/util/collections";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { allPoolsOf, hasPodRange, mostNodes } from "../../../reading/aks";
import { rangesIn, subnetPrefixes, subnetWithId } from "../../../reading/network";

export const aksAddressCapacity: StackRule = {
  id: "aks-address-capacity",
  level: "mandatory",
  severity: "high",
  reason:
    "A pool stops growing, and an upgrade fails, when the subnet or the pod range runs out. Neither can be widened later.",
  fix: "Choose ranges that hold every pool at its maximum, with a tenth to spare. Each node takes a /24 of the pod range.",
  covers: ["Azure.AKS.CNISubnetSize"],
  kinds: [Kind.ManagedCluster],
  *checkAmong(cluster, inventory) {
    const pools = allPoolsOf(cluster, inventory);
    const peak = (pool: Field): number => withSurge(mostNodes(pool) || 0);
    const podRange = cluster.props.at("networkProfile.podCidr");
    const podCapacity =
      2 ** (AKS.podPrefixPerNode - (parseCidr(podRange.text("10.244.0.0/16") ?? "")?.prefixLength ?? 0));
    const nodes = sum(pools.map(peak));
    if (hasPodRange(cluster) && nodes > podCapacity)
      yield podRange.violation(`The pod range holds ${podCapacity} nodes, and the pools reach ${nodes}.`);

    // Without a range of their own, pods take addresses in the subnet too.
    const isFlat =
      cluster.props.at("networkProfile.networkPlugin").is("azure") &&
      cluster.props.at("networkProfile.networkPluginMode").isNot("overlay");
    const addresses = (pool: Field): number =>
      peak(pool) * (isFlat && pool.at("podSubnetID").isAbsent ? 1 + pool.at("maxPods").number(30) : 1);
    const subnetOf = (pool: Field): Resource | undefined => subnetWithId(pool.at("vnetSubnetID"), inventory);
    for (const subnet of new Set(pools.flatMap((pool) => subnetOf(pool) ?? []))) {
      const room = sum(rangesIn(subnetPrefixes(subnet.props)).map(({ size }) => size - RESERVED_PER_SUBNET));
      const needed = sum(pools.filter((pool) => subnetOf(pool) === subnet).map(addresses));
      if (room > 0 && needed > room)
        yield cluster.props
          .at("agentPoolProfiles")
          .violation(`${subnet.name} has ${room} addresses, and the pools need ${needed}.`);
    }
  },
};
