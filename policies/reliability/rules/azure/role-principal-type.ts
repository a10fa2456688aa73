import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";

export const rolePrincipalType: StackRule = {
  id: "role-principal-type",
  level: "mandatory",
  severity: "medium",
  reason:
    "The Azure Native SDK defaults principalType to User, which Azure rejects when the principal is a managed " +
    "identity or a group.",
  fix: "Set principalType to ServicePrincipal for a managed identity, or to Group for a group.",
  kinds: [Kind.RoleAssignment],
  *checkAmong(assignment, inventory) {
    const type = assignment.props.at("principalType");
    const isForIdentity = inventory
      .all(Kind.Identity)
      .some((identity) => inventory.takesFrom(assignment, "principalId", identity));
    if (isForIdentity && type.isNot("ServicePrincipal"))
      yield type.violation("The principal is a managed identity, but principalType is not ServicePrincipal.");
  },
};
