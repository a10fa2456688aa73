import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

function assignmentKey({ props }: Resource): string | undefined {
  const parts = ["scope", "principalId", "roleDefinitionId"].map((key) => props.at(key).text()?.toLowerCase());
  return parts.includes(undefined) ? undefined : parts.join(" ");
}

export const roleAssignmentUnique: StackRule = {
  id: "role-assignment-unique",
  level: "mandatory",
  severity: "medium",
  reason: "Azure rejects a second assignment of the same role to the same principal at the same scope.",
  fix: "Remove one of the two role assignments.",
  kinds: [Kind.RoleAssignment],
  *checkAmong(assignment, inventory) {
    const [first] = inventory.where(Kind.RoleAssignment, assignmentKey, assignmentKey(assignment));
    if (first && first !== assignment)
      yield assignment.props
        .at("principalId")
        .violation(`The role assignment ${first.name} has the same scope, principal and role.`);
  },
};
