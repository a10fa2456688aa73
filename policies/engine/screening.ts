// Pulumi's policy SDK decodes each resource once for every policy, and the whole stack once for every stack policy.
// With hundreds of rules that takes far longer than the rules do, so the packaged packs screen their rules first.
import type { Policies, ResourceValidation, StackValidation } from "@pulumi/policy";
import { asPolicy } from "./crossguard";
import type { Violation } from "./field";
import type { Inventory } from "./inventory";
import type { Resource } from "./resource";
import { appliesTo, resourcesFor, violationsOf, type Rule } from "./rule";
import { markWithRule } from "./rule-of-policy";
import { StackCollector } from "./stack-collector";

/**
 * Reports what `asPolicies` does, in less time. The first policy that the SDK calls tries every rule, and the others
 * offer the SDK a validation only once their rule has found something. Each finding is still reported by its own
 * policy, with that policy's level and waivers.
 *
 * The SDK must look up each policy's validation when that policy's turn comes, so pass the list on unchanged.
 */
export function asScreenedPolicies(rules: readonly Rule[]): Policies {
  const stack = new StackCollector();
  const resourcePass = new Screen(rules);
  const stackPass = new Screen(rules);
  return rules.map((rule) => {
    const policy = asPolicy(rule, stack);
    const validateResource: ResourceValidation = (args, report) => {
      const resource = stack.remember(args);
      resourcePass.run(rule, (other) => violationsIn(resource, other));
      return policy.validateResource(args, report);
    };
    const validateStack: StackValidation = (args, report) => {
      const inventory = stack.inventory(args);
      stackPass.run(rule, (other) => violationsAcross(inventory, other));
      return policy.validateStack?.(args, report);
    };
    const validations = markWithRule(rule, [validateResource]);
    return {
      ...policy,
      get validateResource() {
        return resourcePass.needs(rule) ? validations : [];
      },
      get validateStack() {
        return policy.validateStack && stackPass.needs(rule) ? validateStack : undefined;
      },
    };
  });
}

/** Decides which policies the SDK has to call in one of its two passes. */
class Screen {
  /** The first rule that the policy config leaves enabled. The SDK calls it before all others, on every resource. */
  private first?: Rule;
  /** The rules that have found nothing so far. None ever returns here, so resources may be checked side by side. */
  private readonly silent: Set<Rule>;

  constructor(rules: readonly Rule[]) {
    this.silent = new Set(rules);
  }

  needs(rule: Rule): boolean {
    return this.first === undefined || this.first === rule || !this.silent.has(rule);
  }

  /** Tries the silent rules, if the caller is the first rule. */
  run(caller: Rule, check: (rule: Rule) => Violation[]): void {
    this.first ??= caller;
    if (caller !== this.first) return;
    for (const rule of this.silent) {
      try {
        if (check(rule).length > 0) this.silent.delete(rule);
      } catch {
        // The rule will fail again in its own policy, where the SDK names it, unless it is disabled.
        this.silent.delete(rule);
      }
    }
  }
}

function violationsIn(resource: Resource, rule: Rule): Violation[] {
  return "check" in rule && appliesTo(rule, resource.kind) ? [...rule.check(resource)] : [];
}

function violationsAcross(inventory: Inventory, rule: Rule): Violation[] {
  if ("check" in rule) return [];
  return resourcesFor(rule, inventory).flatMap((resource) => violationsOf(rule, resource, inventory));
}
