import { contains, overlaps } from "../../../../components/util/cidr";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { familyOf, rangesIn, subnetPrefixes } from "../../../reading/network";

export const subnetRanges: StackRule = {
  id: "subnet-ranges",
  level: "mandatory",
  severity: "high",
  reason: "Azure refuses a subnet that lies outside its network or overlaps another.",
  fix: "Give it a free range inside the network's address space.",
  kinds: [Kind.Subnet],
  *checkAmong(subnet, inventory) {
    const { network, siblings } = familyOf(subnet, inventory);
    const space = network?.props.at("addressSpace.addressPrefixes");
    for (const prefix of subnetPrefixes(subnet.props)) {
      const [range] = rangesIn([prefix]);
      if (!range) continue;
      const rival = siblings.find(
        (other) => other !== subnet && rangesIn(subnetPrefixes(other.props)).some((taken) => overlaps(range, taken)),
      );
      if (rival) yield prefix.violation(`This overlaps ${rival.name}.`);
      const isOutside =
        space?.isSet && space.isWhole && !rangesIn(space.items()).some((whole) => contains(whole, range));
      if (isOutside) yield prefix.violation("This lies outside the network.");
    }
  },
};
