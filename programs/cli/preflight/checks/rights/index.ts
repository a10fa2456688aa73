import { groupBy, sortedUnique } from "../../../../../components/util/collections";
import { counted, listed } from "../../../../../components/util/prose";
import { Refusal, unlessMissing } from "../../azure/reader";
import { assignRole } from "../../commands";
import { existingLineageOf, plannedGroupOf } from "../../needs";
import { attempt, failed, forEach, notChecked, passed, Unanswered, type Result } from "../../results";
import type { Context } from "../check";
import { actionsOf, ASSIGN_ROLES, DEFINE_ROLES, type Action } from "./actions";
import { matchesAction } from "./conditions";
import { allows, grantsAround, type Grant } from "./grants";

const MAX_ACTIONS_LISTED = 3;

/** Built-in roles that are narrower than Contributor, each with actions that it allows. */
const NARROW_ROLES: readonly [role: string, actions: string][] = [
  ["Reader", "*/read"],
  ["Network Contributor", "Microsoft.Network/*"],
  ["Cost Management Contributor", "Microsoft.Consumption/*"],
];

export function checkRights(context: Context): Promise<Result[]> {
  const { needs } = context;
  // Nobody holds a role on what does not exist yet, so each action is judged on what it will lie in.
  const byScope = groupBy(actionsOf(needs), ({ target }) =>
    (plannedGroupOf(needs, target)?.id ?? existingLineageOf(needs, target).at(-1) ?? target).toLowerCase(),
  );
  return forEach(byScope.values(), (actions) => {
    const target = actions[0]?.target ?? "";
    const outer = existingLineageOf(needs, target).at(-1) ?? target;
    const group = plannedGroupOf(needs, target)?.id;
    return attempt(group ?? outer, () => checkScope(context, actions, group, outer));
  });
}

/** A group that the stack creates is there after the first update, and a role on it is then enough. */
async function checkScope(
  context: Context,
  actions: Action[],
  group: string | undefined,
  outer: string,
): Promise<Result[]> {
  const { azure, session } = context;
  const { caller } = session;
  const grantsOn = (scope: string): Promise<Grant[]> =>
    grantsAround(
      azure,
      scope,
      caller.objectId,
      actions.map(({ target }) => target),
    );
  const assign = (scope: string, roles: readonly string[]): string[] =>
    roles.map((role) => assignRole(caller, role, scope));
  try {
    const onGroup = group === undefined ? undefined : await grantsOn(group).catch(unlessMissing);
    const scope = group !== undefined && onGroup ? group : outer;
    return judge(group ?? outer, actions, onGroup ?? (await grantsOn(outer)), (lacking) =>
      assign(scope, rolesFor(lacking)),
    );
  } catch (error) {
    if (!(error instanceof Refusal) || error.status !== 403) throw error;
    throw new Unanswered(
      `You may not read your roles here, and may have none. ${error.message}`,
      assign(outer, rolesFor(actions)),
    );
  }
}

function judge(subject: string, actions: Action[], grants: Grant[], fixFor: (lacking: Action[]) => string[]): Result[] {
  const byTruth = groupBy(actions, (action) => allows(grants, action));
  const denied = byTruth.get(false) ?? [];
  const unsure = byTruth.get(undefined) ?? [];
  if (denied.length + unsure.length === 0)
    return [
      passed(subject, `Your roles allow the ${counted(namesOf(actions).length, "action")} that the stack takes here.`),
    ];

  const unconditional = grants.map((grant) => ({ ...grant, conditions: [] }));
  const isConditional = denied.some((action) => allows(unconditional, action));
  const lack = `You lack ${listed(namesOf(denied), MAX_ACTIONS_LISTED)}.`;
  const cause = isConditional ? " A condition on your role rules out an assignment that the stack makes." : "";
  const doubt = `You hold ${listed(namesOf(unsure), MAX_ACTIONS_LISTED)} under a condition that cannot be evaluated beforehand.`;
  return [
    ...(denied.length > 0 ? [failed(subject, `${lack}${cause} Ask an owner to run:`, fixFor(denied))] : []),
    ...(unsure.length > 0 ? [notChecked(subject, { message: doubt, fix: fixFor(unsure) })] : []),
  ];
}

function namesOf(actions: readonly Action[]): string[] {
  return sortedUnique(actions.map(({ action }) => action));
}

/** The narrowest of the common built-in roles that together allow the actions. */
function rolesFor(actions: readonly Action[]): string[] {
  const names = namesOf(actions);
  const others = names.filter((name) => name !== ASSIGN_ROLES && name !== DEFINE_ROLES);
  const narrow = NARROW_ROLES.find(([, pattern]) => others.every((name) => matchesAction(pattern, name)))?.[0];
  const forRoles = names.includes(DEFINE_ROLES)
    ? "User Access Administrator"
    : "Role Based Access Control Administrator";
  return [...(others.length > 0 ? [narrow ?? "Contributor"] : []), ...(others.length < names.length ? [forRoles] : [])];
}
