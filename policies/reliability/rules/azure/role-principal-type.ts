import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";

export const rolePrincipalType: StackRule = {
  id: "role-principal-type",
  level: "mandatory",
  severity: "medium",
  reason: "The SDK sends principalType User by default, and Azure refuses that for an identity or a group.",
  fix: "Set principalType: ServicePrincipal for a managed identity, and Group for a group.",
  kinds: [Kind.RoleAssignment],
  *checkAmong(assignment, inventory) {
    const type = assignment.props.at("principalType");
    const isForIdentity = inventory
      .all(Kind.Identity)
      .some((identity) => inventory.takesFrom(assignment, "principalId", identity));
    if (isForIdentity && type.isNot("ServicePrincipal")) yield type.violation("The principal is a managed identity.");
  },
};
