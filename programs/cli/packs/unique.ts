import type { Rule } from "../../../policies/engine/rule";
import { ruleOfPolicy } from "../../../policies/engine/rule-of-policy";
import { allRules } from "../../../policies/packs";
import { RESERVED_NAMES } from "../policy/config";
import { packError } from "./load";
import type { TeamPolicy } from "./team-policy";

/**
 * A pack may include a rule that is packaged or in another pack. It then runs once, at the stricter level. Two
 * different rules with one id are refused, because a policy config could not tell them apart.
 */
export function withoutRepeats(policies: readonly TeamPolicy[]): TeamPolicy[] {
  const kept = new Map<string, TeamPolicy>();
  for (const next of policies) {
    const { id, directory, policy, defaultLevel } = next;
    const earlier = kept.get(id);
    const packaged = allRules.find((rule) => rule.id === id);
    if (!earlier && !packaged && !RESERVED_NAMES.includes(id)) {
      kept.set(id, next);
    } else if (!isSameRule(ruleOfPolicy(policy), earlier ? ruleOfPolicy(earlier.policy) : packaged)) {
      const message =
        `The name "${id}" belongs to a different rule. Rename this one or, if it comes from azure-slurm, ` +
        "give the pack the same release as this command.";
      throw packError(directory, message);
    } else if (defaultLevel === "mandatory" && (earlier?.defaultLevel ?? packaged?.level) !== "mandatory") {
      kept.set(id, next);
    }
  }
  return [...kept.values()];
}

/** Compares the source of the checks, because a pack may have its own copy of this package. */
function isSameRule(one: Rule | undefined, other: Rule | undefined): boolean {
  const fingerprint = (rule: Rule): string =>
    JSON.stringify(rule, (_, value: unknown) => (typeof value === "function" ? String(value) : value));
  return one !== undefined && other !== undefined && fingerprint({ ...one, level: other.level }) === fingerprint(other);
}
