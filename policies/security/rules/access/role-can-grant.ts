import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

const GRANTING = ["microsoft.authorization/roleassignments/write", "microsoft.authorization/roledefinitions/write"];

/** An action may have a wildcard in it. */
function takesIn(action: Field, operation: string): boolean {
  const [head = "", ...rest] = action.text()?.toLowerCase().split("*") ?? [];
  return rest.length === 0 ? head === operation : operation.startsWith(head) && operation.endsWith(rest.at(-1) ?? "");
}

export const roleCanGrant: ResourceRule = {
  id: "role-can-grant",
  level: "mandatory",
  severity: "critical",
  reason: "Whoever can write role assignments or definitions can make themselves Owner.",
  fix: "Remove the action, or list Microsoft.Authorization/*/Write in notActions.",
  kinds: [Kind.RoleDefinition],
  *check({ props }) {
    for (const permission of props.at("permissions").items()) {
      const exceptions = permission.at("notActions").items();
      const left = GRANTING.filter(
        (operation) => !exceptions.some((exception) => exception.isUnknown || takesIn(exception, operation)),
      );
      for (const action of permission.at("actions").items()) {
        if (left.some((operation) => takesIn(action, operation)))
          yield action.violation("This action can grant roles.");
      }
    }
  },
};
