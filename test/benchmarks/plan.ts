import assert from "node:assert/strict";
import { join } from "node:path";
import { sum } from "../../components/util/collections";
import { allRules } from "../../policies";
import { ratio, runNode, sideBySide, timeRatio } from "./measure";
import { COMMAND, planOf, PRODUCTION, tenfoldStack } from "./stacks";

const LIMIT = 1.25;

export const benchPlan = () => planAgainstBareProgram(PRODUCTION);
export const benchLargePlan = () => planAgainstBareProgram(tenfoldStack());

/** The text report counts resources by provider, and leaves out the components. */
function resourcesInSummary(report) {
  const [summary] = /^Resources: [^.]+/m.exec(report);
  return sum(summary.match(/\d[\d,]*/g).map((figure) => Number(figure.replaceAll(",", ""))));
}

async function planAgainstBareProgram(file) {
  const { resources, findings } = planOf(file);
  const count = resources.length;
  const customCount = resources.filter(({ custom }) => custom).length;
  const violated = allRules.filter(({ id }) => findings.some(({ rule }) => rule === id));
  assert.ok(violated.length > 0, "Without a finding, nothing would show that the rules ran.");

  const bare =
    (...flags) =>
    () => {
      const result = runNode([
        join(__dirname, "bare-program.cjs"),
        String(customCount),
        String(count - customCount),
        ...flags,
      ]);
      assert.equal(Number(result.stdout), count);
      return result;
    };
  const { ours, ...baselines } = await sideBySide({
    ours: () => {
      const result = runNode([COMMAND, "plan", "--config-file", file]);
      assert.equal(resourcesInSummary(result.stdout), customCount);
      for (const { id } of violated) assert.ok(result.stdout.includes(id), `The plan did not report ${id}.`);
      return result;
    },
    "bare resources": bare(),
    "bare resources without aliases": bare("--without-aliases"),
  });
  return Object.entries(baselines).flatMap(([type, baseline]) => [
    timeRatio(`plan against ${count} ${type}`, ours, baseline, LIMIT),
    ratio(`plan against ${count} ${type}, MiB`, ours.mebibytes, baseline.mebibytes, LIMIT),
  ]);
}
