import { compare, type Change } from "../../offline/changes/compare";
import type { PlannedStack } from "../plan-stack";
import type { Callout, Edit } from "../report";
import type { Target } from "../target";
import { editsBetween } from "./edits";
import type { Baseline } from "./index";

export interface Comparison {
  readonly changes: Change[];
  readonly edits?: Edit[];
  readonly callouts?: Callout[];
}

/** What deploying the plan over the baseline would do. */
export function compareWithBaseline(baseline: Baseline, planned: PlannedStack, _target: Target): Promise<Comparison> {
  return Promise.resolve({
    changes: compare(baseline.resources, planned.resources),
    edits: baseline.config && editsBetween(baseline.config, planned.config),
  });
}
