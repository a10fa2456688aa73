import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { familyOf } from "../../../reading/network";
import { concurrentWith } from "../../../reading/writers";

export const subnetOrder: StackRule = {
  id: "subnet-order",
  level: "advisory",
  severity: "medium",
  reason: "Azure refuses concurrent writes to one virtual network with AnotherOperationInProgress.",
  fix: "Chain the subnets with dependsOn.",
  kinds: [Kind.Subnet],
  *checkAmong(subnet, inventory) {
    const { siblings } = familyOf(subnet, inventory);
    const rival = concurrentWith(subnet, siblings.slice(0, siblings.indexOf(subnet)), inventory);
    if (rival)
      yield subnet.props.at("virtualNetworkName").violation(`This is created at the same time as ${rival.name}.`);
  },
};
