import { BASTION, BASTION_FLOWS, type BastionFlow } from "../../../../components/catalog/bastion";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { coversTcpPort, isSubnetNamed, oneOrMany } from "../../../reading/network";
import { mayBeInGroupOf } from "../../../reading/resource-groups";

function allows(rule: Field, { direction, from, to }: BastionFlow, port: number): boolean {
  // Clients may be narrowed to one's own addresses.
  const has = (side: string, wanted: string): boolean =>
    (side === "source" && wanted === "Internet") ||
    wanted === "*" ||
    oneOrMany(rule, `${side}AddressPrefix`, `${side}AddressPrefixes`).some((prefix) => prefix.is("*", wanted));
  const matches = rule.at("direction").is(direction) && has("source", from) && has("destination", to);
  return matches && rule.at("access").is("Allow") && coversTcpPort(rule, port);
}

export const bastionSecurityRules: StackRule = {
  id: "bastion-security-rules",
  level: "mandatory",
  severity: "medium",
  reason: "Azure refuses a security group on Bastion's subnet unless it allows each flow that Bastion needs.",
  fix: "Add an Allow rule for the flow.",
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
    // Without inline rules, they may be resources of their own.
    if (!rules?.isSet || !rules.isWhole) return;
    for (const flow of BASTION_FLOWS) {
      const closed = flow.ports.filter((port) => !rules.items().some((rule) => allows(rule, flow, port)));
      if (closed.length > 0)
        yield subnet.props
          .at("networkSecurityGroup")
          .violation(
            `No ${flow.direction.toLowerCase()} rule lets ${flow.from} reach ${flow.to} on port ${closed.join(" or ")}.`,
          );
    }
  },
};
