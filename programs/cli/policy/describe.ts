import { findWarning } from "../../../components/catalog/warnings";
import { own } from "../../../components/util/collections";
import type { Rule } from "../../../policies/engine/rule";
import { allRules } from "../../../policies/packs";
import { CHANGE_RULES } from "./change-rules";

export interface RuleDescription {
  readonly reason: string;
  readonly fix: string;
  /** Only the rules of a pack have one. */
  readonly severity?: Rule["severity"];
}

/** Looks up any id in a report: a rule, a warning or a blocked impact. A team's rule is found only among `rules`. */
export function describeId(id: string, rules: readonly Rule[] = allRules): RuleDescription | undefined {
  return rules.find((rule) => rule.id === id) ?? findWarning(id) ?? own(CHANGE_RULES, id);
}
