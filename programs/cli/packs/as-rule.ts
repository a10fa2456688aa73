import { isRecord } from "../../../components/util/collections";
import type { InvalidInputError } from "../../../components/validation/errors";
import type { Violation } from "../../../policies/engine/field";
import { kindOfType } from "../../../policies/engine/kinds";
import { violationsOf, type FindingLevel, type Rule } from "../../../policies/engine/rule";
import { mistakeIn } from "../../../policies/engine/rule-mistake";
import { causeOf, packError } from "./load";
import type { Reported } from "./plain-policy";
import type { TeamPolicy } from "./team-policy";

export function ruleFailure({ directory, id }: TeamPolicy, thrown: unknown): InvalidInputError {
  return packError(directory, `The rule "${id}" failed: ${causeOf(thrown)}`);
}

/** A team's rule whose failure is reported as a mistake in their pack, and not as a defect of this command. */
export function guardedRule(teamPolicy: TeamPolicy, rule: Rule): Rule {
  const mistake = mistakeIn(rule);
  if (mistake) throw packError(teamPolicy.directory, `The rule "${teamPolicy.id}" cannot run. ${mistake}`);
  const { severity, reason, fix, kinds } = rule;
  return {
    id: teamPolicy.id,
    level: levelOf(teamPolicy),
    severity,
    reason,
    fix,
    kinds,
    checkAmong(resource, inventory) {
      try {
        return violationsOf(rule, resource, inventory).map(asViolation);
      } catch (error) {
        throw ruleFailure(teamPolicy, error);
      }
    },
  };
}

/** A rule that finds what a plain CrossGuard policy has reported. */
export function ruleFromReports(teamPolicy: TeamPolicy, reported: readonly Reported[]): Rule {
  const { description, severity = "medium", remediationSteps = "" } = teamPolicy.policy;
  return {
    id: teamPolicy.id,
    level: levelOf(teamPolicy),
    severity,
    reason: description,
    fix: remediationSteps,
    kinds: reported.map(({ resource }) => kindOfType(resource.type)),
    check: ({ id }) =>
      reported
        .filter(({ resource }) => resource.urn === id)
        .map(({ message }) => ({ path: [], message: message || description })),
  };
}

function levelOf({ defaultLevel }: TeamPolicy): FindingLevel {
  return defaultLevel === "advisory" ? "advisory" : "mandatory";
}

function asViolation(yielded: unknown): Violation {
  if (isRecord(yielded) && Array.isArray(yielded.path)) return yielded as unknown as Violation;
  throw new Error("It yielded something other than a violation. Yield `field.violation(message)`.");
}
