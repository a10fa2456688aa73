// Whether a change of a network security group's rules blocks connections that work today.
import { mapValues } from "../../../util/collections";
import { valueAt } from "../../../util/paths";
import { grows, shrinks } from "../conditions";
import { type Grant, orAny, revokes } from "../grants";
import { agreeOn, asList, asText, hasNewParent, textsAt } from "../inputs";
import type { Case, Condition } from "../row";

type Rule = unknown;

export const denies = (rule: Rule): boolean => asText(valueAt(rule, "access")).toLowerCase() === "deny";
const allows = (rule: Rule): boolean => !denies(rule);
const priorityOf = (rule: Rule): number => Number(asText(valueAt(rule, "priority")));

function trafficOf(rule: Rule): Grant {
  const side = (end: string): string[] => [
    ...textsAt(rule, `${end}AddressPrefix`, `${end}AddressPrefixes`),
    ...asList(valueAt(rule, `${end}ApplicationSecurityGroups`)).flatMap((group) => textsAt(group, "id")),
  ];
  const traffic = {
    direction: textsAt(rule, "direction"),
    protocol: textsAt(rule, "protocol"),
    sourcePorts: textsAt(rule, "sourcePortRange", "sourcePortRanges"),
    ports: textsAt(rule, "destinationPortRange", "destinationPortRanges"),
    destinations: side("destination"),
    sources: side("source"),
  };
  return mapValues(traffic, orAny);
}

function exceeds(rules: readonly Rule[], others: readonly Rule[]): boolean {
  return revokes(rules.map(trafficOf), others.map(trafficOf));
}

/** Whether an allow rule that came before a deny rule now comes after it. A lower priority comes first. */
function isOvertaken(before: readonly Rule[], after: readonly Rule[]): boolean {
  const earlier = (rule: Rule): Rule => before.find((old) => agreeOn(["name"], old, rule));
  const overtakes = (deny: Rule, allow: Rule): boolean =>
    agreeOn(["direction"], deny, allow) &&
    priorityOf(deny) < priorityOf(allow) &&
    priorityOf(earlier(deny)) > priorityOf(earlier(allow));
  return after.filter(denies).some((deny) => after.filter(allows).some((allow) => overtakes(deny, allow)));
}

/** For the rules inside a group. The group's other rules may take over what the changed one allowed. */
export const narrowsGroup: Condition = (_old, _next, context) => {
  const [, name, field] = context.path;
  const before = asList(valueAt(context.before, "securityRules"));
  const after = asList(valueAt(context.after, "securityRules"));
  if (field === "priority") return isOvertaken(before, after);
  const isChanged = (rule: Rule): boolean => name === undefined || valueAt(rule, "name") === name;
  const firstDeny = Math.min(...after.filter(denies).map(priorityOf));
  const canTakeOver = (rule: Rule): boolean => isChanged(rule) || priorityOf(rule) < firstDeny;
  const deniesMore = (rule: Rule): boolean =>
    exceeds(
      [rule],
      before.filter(denies).filter((old) => priorityOf(old) <= priorityOf(rule)),
    );
  return (
    exceeds(before.filter(isChanged).filter(allows), after.filter(allows).filter(canTakeOver)) ||
    after.filter(isChanged).filter(denies).some(deniesMore)
  );
};

/** For a rule that is a resource of its own. */
export const narrowsRule: Condition = (_old, _next, { before, after }) =>
  exceeds([before].filter(allows), [after].filter(allows)) || exceeds([after].filter(denies), [before].filter(denies));

/** For a rule that is a resource of its own: a deny rule moves up, or an allow rule moves down. */
export const yieldsToDenyRules: Condition = (old, next, context) =>
  denies(context.after) ? shrinks(old, next, context) : grows(old, next, context);

export const deniesInExistingGroup: Case["when"] = (rule, context) =>
  denies(rule) && !hasNewParent(context, "network:NetworkSecurityGroup", "networkSecurityGroupName");
