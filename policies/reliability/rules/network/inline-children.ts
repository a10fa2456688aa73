import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { mayShareGroup } from "../../../reading/resource-groups";

export const inlineChildren: StackRule = {
  id: "inline-children",
  level: "mandatory",
  severity: "high",
  reason: "Subnets or rules that are listed inline and those that are resources of their own delete each other.",
  fix: "Leave the inline list out altogether; an empty one counts too.",
  kinds: [Kind.VirtualNetwork, Kind.SecurityGroup],
  *checkAmong(parent, inventory) {
    const [key, childKind, nameKey] =
      parent.kind === Kind.VirtualNetwork
        ? ["subnets", Kind.Subnet, "virtualNetworkName"]
        : ["securityRules", Kind.SecurityRule, "networkSecurityGroupName"];
    const isChild = (child: Resource): boolean => {
      const [named, name] = [child.props.at(nameKey).text(), parent.props.at(nameKey).text()];
      return named !== undefined && name !== undefined
        ? named === name && mayShareGroup(parent, child)
        : inventory.dependsOn(child, parent);
    };
    const inline = parent.props.at(key);
    if (inline.isSet && inventory.all(childKind).some(isChild))
      yield inline.violation("The stack also has such children as resources.");
  },
};
