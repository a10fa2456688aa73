// Runs the benchmarks that are named on the command line, or all of them.
import assert from "node:assert/strict";
import { benchApplyUsers } from "./apply-users";
import { benchChain } from "./chain";
import { benchJobHistory } from "./job-history";
import { benchLint, benchStart } from "./lint";
import { benchLargePlan, benchPlan } from "./plan";
import { benchPreview } from "./preview";
import { benchUsers } from "./users";

const BENCHMARKS = {
  plan: benchPlan,
  "large-plan": benchLargePlan,
  users: benchUsers,
  preview: benchPreview,
  lint: benchLint,
  start: benchStart,
  chain: benchChain,
  "apply-users": benchApplyUsers,
  "job-history": benchJobHistory,
};

async function main(names) {
  for (const name of names) assert.ok(name in BENCHMARKS, `Choose from: ${Object.keys(BENCHMARKS).join(", ")}.`);
  for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) console.table(await BENCHMARKS[name]());
}

void main(process.argv.slice(2));
