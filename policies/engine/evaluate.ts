import type { Path } from "../../components/util/paths";
import { levelOf, namesResource, settingsOf, withWaiver, type PolicyConfig, type Waiver } from "./config";
import type { Violation } from "./field";
import type { Inventory } from "./inventory";
import type { Resource } from "./resource";
import { appliesTo, violationsOf, type FindingLevel, type Rule } from "./rule";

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
export function verdictOn(
  violation: Violation,
  rule: Rule,
  resource: Resource,
  waivers: readonly Waiver[] = [],
): Verdict {
  const matching = waivers.filter((waiver) => namesResource(waiver, resource));
  return { path: violation.path, ...withWaiver(`${violation.message} ${rule.fix}`.trimEnd(), matching) };
}

/** Applies rules as Pulumi's engine would with this config. */
export function evaluate(rules: readonly Rule[], inventory: Inventory, config: PolicyConfig = {}): RuleResult[] {
  const presentKinds = [...new Set(inventory.resources.map(({ kind }) => kind))];
  return rules.flatMap((rule) => {
    const configured = levelOf(config, rule);
    const kinds = new Set(presentKinds.filter((kind) => appliesTo(rule, kind)));
    if (configured === "disabled" || kinds.size === 0) return [];
    const level = configured === "remediate" ? "mandatory" : configured;
    // Pulumi would remediate these before it validates, unless they are waived, but nothing remediates a manifest.
    const isRemediated = ({ remedy }: Violation): boolean =>
      configured === "remediate" && inventory.isWholeStack && remedy !== undefined;
    const { waivers } = settingsOf(config, rule.id);
    return inventory.resources
      .filter(({ kind }) => kinds.has(kind))
      .flatMap((resource) =>
        violationsOf(rule, resource, inventory).flatMap((violation) => {
          const verdict = verdictOn(violation, rule, resource, waivers);
          return isRemediated(violation) && !verdict.waiver ? [] : [{ ...verdict, rule, level, resource }];
        }),
      );
  });
}
