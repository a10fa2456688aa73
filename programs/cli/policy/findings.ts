import { formatPath } from "../../../components/util/paths";
import type { RuleResult } from "../../../policies/engine/evaluate";
import type { Finding } from "../report";

export function asFinding({ rule, level, resource, path, message, waiver }: RuleResult): Finding {
  return { rule: rule.id, level, resource: resource.id, path: formatPath(path), message, waiver };
}

/** Splits findings into those that count and those that are waived. */
export function byWaiver(findings: readonly Finding[]): { findings: Finding[]; waived: Finding[] } {
  const mandatoryFirst = findings.toSorted((a, b) => Number(b.level === "mandatory") - Number(a.level === "mandatory"));
  return {
    findings: mandatoryFirst.filter(({ waiver }) => !waiver),
    waived: mandatoryFirst.filter(({ waiver }) => waiver),
  };
}
