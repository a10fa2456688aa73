import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

function grantOf({ props }: Resource): string | undefined {
  const parts = ["scope", "principalId", "roleDefinitionId"].map((key) => props.at(key).text()?.toLowerCase());
  return parts.includes(undefined) ? undefined : parts.join(" ");
}

export const roleAssignmentUnique: StackRule = {
  id: "role-assignment-unique",
  level: "mandatory",
  severity: "medium",
  reason: "Azure refuses a second assignment of one role to one principal at one scope.",
  fix: "Remove one of them.",
  kinds: [Kind.RoleAssignment],
  *checkAmong(assignment, inventory) {
    const [first] = inventory.where(Kind.RoleAssignment, grantOf, grantOf(assignment));
    if (first && first !== assignment)
      yield assignment.props.at("principalId").violation(`${first.name} grants the same.`);
  },
};
