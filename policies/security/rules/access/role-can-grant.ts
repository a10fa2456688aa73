import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

const ESCALATING_OPERATIONS = [
  "microsoft.authorization/roleassignments/write",
  "microsoft.authorization/roledefinitions/write",
];

/** Whether an action, which may contain a wildcard, includes an operation. */
function matchesOperation(action: Field, operation: string): boolean {
  const [head = "", ...rest] = action.text()?.toLowerCase().split("*") ?? [];
  return rest.length === 0 ? head === operation : operation.startsWith(head) && operation.endsWith(rest.at(-1) ?? "");
}

export const roleCanGrant: ResourceRule = {
  id: "role-can-grant",
  level: "mandatory",
  severity: "critical",
  reason: "A principal that can write role assignments or role definitions can make itself Owner.",
  fix: "Remove the action from permissions.actions, or add Microsoft.Authorization/*/Write to notActions.",
  kinds: [Kind.RoleDefinition],
  *check({ props }) {
    for (const permission of props.at("permissions").items()) {
      const notActions = permission.at("notActions").items();
      const notExcluded = ESCALATING_OPERATIONS.filter(
        (operation) => !notActions.some((notAction) => notAction.isUnknown || matchesOperation(notAction, operation)),
      );
      for (const action of permission.at("actions").items()) {
        if (notExcluded.some((operation) => matchesOperation(action, operation)))
          yield action.violation("This action allows writing role assignments or role definitions.");
      }
    }
  },
};
