import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { mayShareGroup } from "../../../reading/resource-groups";

/** For each parent, its inline list, the kind of a separate child, and the input that names the parent in both. */
const CHILDREN = new Map<string, { key: string; childKind: string; nameKey: string }>([
  [Kind.VirtualNetwork, { key: "subnets", childKind: Kind.Subnet, nameKey: "virtualNetworkName" }],
  [Kind.SecurityGroup, { key: "securityRules", childKind: Kind.SecurityRule, nameKey: "networkSecurityGroupName" }],
]);

export const inlineChildren: StackRule = {
  id: "inline-children",
  level: "mandatory",
  severity: "high",
  reason:
    "When subnets or security rules are declared both inline and as separate resources, each update of one deletes " +
    "the other.",
  fix: "Omit the inline subnets or securityRules property entirely. An empty list deletes the separate resources too.",
  kinds: [...CHILDREN.keys()],
  *checkAmong(parent, inventory) {
    const children = CHILDREN.get(parent.kind);
    if (!children) return;
    const { key, childKind, nameKey } = children;
    const isChild = (child: Resource): boolean => {
      const reference = child.props.at(nameKey).text();
      const name = parent.props.at(nameKey).text();
      return reference !== undefined && name !== undefined
        ? reference === name && mayShareGroup(parent, child)
        : inventory.dependsOn(child, parent);
    };
    const inline = parent.props.at(key);
    if (inline.isSet && inventory.all(childKind).some(isChild))
      yield inline.violation(`The stack also declares ${key} of this resource as separate resources.`);
  },
};
