// The caller's role assignments, and what they allow.
import { arrayAt, textAt } from "../../../../offline/values";
import { API } from "../../azure/api-versions";
import type { Reader } from "../../azure/reader";
import { requiredText, stringsAt } from "../../azure/replies";
import { isAtOrUnder, nameOf } from "../../ids";
import { Unanswered } from "../../results";
import type { Action } from "./actions";
import { all, any, evaluate, matchesAction, type Truth } from "./conditions";

/** One block of a role's permissions, as one assignment grants it. */
export interface Grant {
  readonly scope: string;
  readonly permissions: unknown;
  /** Those of the assignment and of the role. */
  readonly conditions: readonly string[];
}

/**
 * What the caller and their groups hold on targets in a scope. The API that lists permissions would be one call,
 * but it is documented neither for a subscription nor to tell of conditions.
 */
export async function grantsAround(
  azure: Reader,
  scope: string,
  objectId: string,
  targets: readonly string[],
): Promise<Grant[]> {
  const authorization = `${scope}/providers/Microsoft.Authorization`;
  const query = { ...API.roleAssignments, $filter: `assignedTo('${objectId}')` };
  const assignments = await azure.list(`${authorization}/roleAssignments`, query);
  // Reading the list takes a role, so the caller's rights come from elsewhere, such as Azure Lighthouse.
  if (assignments.length === 0) throw new Unanswered("Azure lists no role assignment of yours here.");
  const relevant = assignments.filter((assignment) =>
    targets.some((target) => reaches(requiredText(assignment, "properties.scope"), target)),
  );
  const grants = relevant.map(async (assignment) => {
    const roleId = nameOf(requiredText(assignment, "properties.roleDefinitionId"));
    const grantedOn = requiredText(assignment, "properties.scope");
    // A custom role that is assigned below the scope may be defined only there.
    const seenFrom = isAtOrUnder(grantedOn, scope) ? `${grantedOn}/providers/Microsoft.Authorization` : authorization;
    const role = await azure
      .get(`${seenFrom}/roleDefinitions/${roleId}`, API.roleDefinitions)
      .catch((error: unknown) => {
        // A role that is missing must not pass for a missing scope.
        throw new Unanswered(Unanswered.keep(error).message);
      });
    const blocks = arrayAt(role, "properties.permissions");
    if (blocks.length === 0) throw new Unanswered(`Azure does not say what the role ${roleId} allows.`);
    return blocks.map((permissions) => ({
      scope: grantedOn,
      permissions,
      conditions: [textAt(assignment, "properties.condition"), textAt(permissions, "condition")].flatMap((each) =>
        each ? [each] : [],
      ),
    }));
  });
  return (await Promise.all(grants)).flat();
}

/** `notActions` takes away only from its own role, so another role may still grant the action. */
export function allows(grants: readonly Grant[], request: Action, plane: "control" | "data" = "control"): Truth {
  const [allowed, excepted] = plane === "data" ? ["dataActions", "notDataActions"] : ["actions", "notActions"];
  const lists = ({ permissions }: Grant, key: string): boolean =>
    stringsAt(permissions, key).some((pattern) => matchesAction(pattern, request.action));
  const relevant = grants.filter(
    (grant) => reaches(grant.scope, request.target) && lists(grant, allowed) && !lists(grant, excepted),
  );
  return any(relevant.map(({ conditions }) => all(conditions.map((condition) => evaluate(condition, request)))));
}

/** A scope outside any subscription is the root or a management group, and was listed because it is above. */
function reaches(scope: string, target: string): boolean {
  return !isAtOrUnder(scope, "/subscriptions") || isAtOrUnder(target, scope);
}
