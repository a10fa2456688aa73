// Lets `plan` and `lint` find the rule behind a CrossGuard policy, and so report its paths, lines and waivers.
import type { Rule } from "./rule";

/** A registered symbol, because a team's pack may load another copy of this package. */
const RULE = Symbol.for("azure-slurm.rule");

/** Marks the function and not the policy, so that a policy whose validation was swapped is not taken for the rule. */
export function markWithRule<Validation extends object>(rule: Rule, validation: Validation): Validation {
  return Object.assign(validation, { [RULE]: rule });
}

export function ruleOfPolicy(policy: object): Rule | undefined {
  return (policy as { validateResource?: { [RULE]?: Rule } }).validateResource?.[RULE];
}
