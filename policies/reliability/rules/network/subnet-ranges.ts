import { contains, overlaps } from "../../../../components/util/cidr";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { networkAndSubnetsOf, rangesIn, subnetPrefixes } from "../../../reading/network";

export const subnetRanges: StackRule = {
  id: "subnet-ranges",
  level: "mandatory",
  severity: "high",
  reason: "Azure rejects a subnet that is outside its virtual network's address space or overlaps another subnet.",
  fix: "Choose an unused address prefix inside the virtual network's addressSpace.",
  kinds: [Kind.Subnet],
  *checkAmong(subnet, inventory) {
    const { network, siblings } = networkAndSubnetsOf(subnet, inventory);
    const space = network?.props.at("addressSpace.addressPrefixes");
    for (const prefix of subnetPrefixes(subnet.props)) {
      const [range] = rangesIn([prefix]);
      if (!range) continue;
      const overlapping = siblings.find(
        (other) => other !== subnet && rangesIn(subnetPrefixes(other.props)).some((taken) => overlaps(range, taken)),
      );
      if (overlapping) yield prefix.violation(`This address prefix overlaps subnet ${overlapping.name}.`);
      const isOutside =
        space?.isSet && space.isWhole && !rangesIn(space.items()).some((outer) => contains(outer, range));
      if (isOutside) yield prefix.violation("This address prefix is outside the virtual network's address space.");
    }
  },
};
