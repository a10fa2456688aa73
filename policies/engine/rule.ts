import type { Violation } from "./field";
import type { Inventory } from "./inventory";
import { isKubernetesObject, Kind } from "./kinds";
import type { Resource } from "./resource";

export type FindingLevel = "mandatory" | "advisory";

interface RuleFacts {
  /** An id that is unique across the packs, such as `nfs-encrypted`. Policy configs use it, so it never changes. */
  readonly id: string;
  /** The enforcement level, unless a policy config sets another. */
  readonly level: FindingLevel;
  /** How serious a violation is. Reports show it, and it does not affect enforcement. */
  readonly severity: "low" | "medium" | "high" | "critical";
  /** What goes wrong when a resource violates the rule. */
  readonly reason: string;
  /** How to fix a violation. It is appended to every message of the rule. */
  readonly fix: string;
  /** The ids of the PSRule for Azure and Checkov checks that the rule covers. */
  readonly covers?: readonly string[];
  /** The kinds of resource that the rule checks. */
  readonly kinds: readonly string[];
}

/** A rule about one resource. Under Pulumi it stops an update before that resource is touched. */
export interface ResourceRule extends RuleFacts {
  /** Whether the violations carry remedies, which the enforcement level `remediate` applies. */
  readonly remediable?: true;
  /** Yields every violation of one resource. */
  check(resource: Resource): Iterable<Violation>;
}

/** A stack-level rule, which sees all resources. Pulumi runs it last, so only a preview can stop an update in time. */
export interface StackRule extends RuleFacts {
  /** Yields every violation of one resource, given all the resources that are checked with it. */
  checkAmong(resource: Resource, inventory: Inventory): Iterable<Violation>;
}

/** A rule about one resource, or a stack-level rule. */
export type Rule = ResourceRule | StackRule;

export function appliesTo({ kinds }: Rule, kind: string): boolean {
  return kinds.includes(kind) || (kinds.includes(Kind.AnyObject) && isKubernetesObject(kind));
}

/** The resources that a rule checks, in the inventory's order. */
export function resourcesFor(rule: Rule, { resources }: Inventory): Resource[] {
  return resources.filter(({ kind }) => appliesTo(rule, kind));
}

/** Runs either kind of rule on one resource. */
export function violationsOf(rule: Rule, resource: Resource, inventory: Inventory): Violation[] {
  return [...("check" in rule ? rule.check(resource) : rule.checkAmong(resource, inventory))];
}
