import { BASTION, BASTION_FLOWS, type BastionFlow } from "../../../../components/catalog/bastion";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { coversTcpPort, isSubnetNamed, oneOrMany } from "../../../reading/network";
import { mayBeInGroupOf } from "../../../reading/resource-groups";

function allows(rule: Field, { direction, from, to }: BastionFlow, port: number): boolean {
  // Azure accepts a rule that limits Bastion's clients to specific addresses instead of the Internet tag.
  const hasPrefix = (side: string, wanted: string): boolean =>
    (side === "source" && wanted === "Internet") ||
    wanted === "*" ||
    oneOrMany(rule, `${side}AddressPrefix`, `${side}AddressPrefixes`).some((prefix) => prefix.is("*", wanted));
  const matches = rule.at("direction").is(direction) && hasPrefix("source", from) && hasPrefix("destination", to);
  return matches && rule.at("access").is("Allow") && coversTcpPort(rule, port);
}

export const bastionSecurityRules: StackRule = {
  id: "bastion-security-rules",
  level: "mandatory",
  severity: "medium",
  reason:
    "Azure rejects a network security group on AzureBastionSubnet unless it allows all the traffic that Azure " +
    "Bastion requires.",
  fix: "Add an Allow rule for this traffic to the network security group's securityRules.",
  kinds: [Kind.Subnet],
  *checkAmong(subnet, inventory) {
    if (!isSubnetNamed(subnet.props, BASTION.subnetName)) return;
    const id = subnet.props.at("networkSecurityGroup.id");
    const name = id.text()?.split("/").at(-1);
    const group = inventory
      .all(Kind.SecurityGroup)
      .find((candidate) =>
        name === undefined
          ? inventory.dependsOn(subnet, candidate)
          : candidate.props.at("networkSecurityGroupName").is(name) && mayBeInGroupOf(id, candidate),
      );
    const rules = group?.props.at("securityRules");
    // A group without inline rules may get them from separate SecurityRule resources.
    if (!rules?.isSet || !rules.isWhole) return;
    for (const flow of BASTION_FLOWS) {
      const { direction, from, to, ports } = flow;
      const blocked = ports.filter((port) => !rules.items().some((rule) => allows(rule, flow, port)));
      if (blocked.length === 0) continue;
      const traffic = `${direction.toLowerCase()} traffic from ${from} to ${to} on port ${blocked.join(" or ")}`;
      yield subnet.props.at("networkSecurityGroup").violation(`No security rule allows ${traffic}.`);
    }
  },
};
