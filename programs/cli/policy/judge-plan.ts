import type { PolicyConfig } from "../../../policies/engine/config";
import { evaluate } from "../../../policies/engine/evaluate";
import type { Rule } from "../../../policies/engine/rule";
import type { Change } from "../../offline/changes/compare";
import { inventoryOf } from "../../offline/inventory";
import { DEVELOPMENT, type PlannedStack } from "../plan-stack";
import type { PlanReport } from "../report";
import { asFinding, byWaiver } from "./findings";
import { gateChange } from "./gate";
import { warningAsFinding } from "./warnings";

export interface PlanToJudge {
  readonly planned: PlannedStack;
  /** The packaged rules and the team's own. */
  readonly rules: readonly Rule[];
  readonly config: PolicyConfig;
  /** With `--against`. */
  readonly changes?: readonly Change[];
  /** The profile of the stack that is running, where there is one. */
  readonly baselineProfile?: string;
}

export type Judgement = Pick<PlanReport, "findings" | "waived" | "changes" | "leftOutByProfile">;

/** Applies the policy config to a plan's violations, warnings and changes. */
export function judgePlan({ planned, rules, config, changes, baselineProfile = DEVELOPMENT }: PlanToJudge): Judgement {
  const { recording, warnings, profile } = planned;
  const isProduction = profile !== DEVELOPMENT || baselineProfile !== DEVELOPMENT;
  const violations = evaluate(rules, inventoryOf(recording), config).map(asFinding);
  return {
    ...byWaiver([...warnings.map((warning) => warningAsFinding(warning, recording)), ...violations]),
    changes: changes?.map((change) => gateChange(change, config, isProduction)),
  };
}
