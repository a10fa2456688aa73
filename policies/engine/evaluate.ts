import type { Path } from "../../components/util/paths";
import { hasExpired, levelOf, settingsOf, waiverFor, type PolicyConfig, type Waiver } from "./config";
import type { Violation } from "./field";
import type { Inventory } from "./inventory";
import type { Resource } from "./resource";
import { appliesTo, type FindingLevel, type Rule } from "./rule";

/** A violation as it is reported. */
export interface Verdict {
  readonly path: Path;
  readonly message: string;
  /** The waiver that applies to the violation, if any. */
  readonly waiver?: Waiver;
}

export interface RuleResult extends Verdict {
  readonly rule: Rule;
  readonly level: FindingLevel;
  readonly resource: Resource;
}

/** Adds the rule's fix, and applies the waivers. */
export function verdictOn(violation: Violation, rule: Rule, resource: Resource, waivers?: readonly Waiver[]): Verdict {
  const verdict = { path: violation.path, message: `${violation.message} ${rule.fix}` };
  const waiver = waiverFor(waivers, resource);
  if (!waiver) return verdict;
  if (!hasExpired(waiver)) return { ...verdict, waiver };
  return { ...verdict, message: `${verdict.message} Its waiver expired on ${waiver.expires}.` };
}

/** Applies rules as Pulumi's engine would with this config. */
export function evaluate(rules: readonly Rule[], inventory: Inventory, config: PolicyConfig = {}): RuleResult[] {
  return rules.flatMap((rule) => {
    const configured = levelOf(config, rule);
    if (configured === "disabled") return [];
    const level = configured === "remediate" ? "mandatory" : configured;
    // Pulumi would remediate these before it validates, but nothing remediates a manifest.
    const isRemediated = ({ remedy }: Violation): boolean =>
      configured === "remediate" && inventory.isWholeStack && remedy !== undefined;
    const { waivers } = settingsOf(config, rule.id);
    return inventory.resources
      .filter(({ kind }) => appliesTo(rule, kind))
      .flatMap((resource) =>
        [...("check" in rule ? rule.check(resource) : rule.checkAmong(resource, inventory))]
          .filter((violation) => !isRemediated(violation))
          .map((violation) => ({ ...verdictOn(violation, rule, resource, waivers), rule, level, resource })),
      );
  });
}
