import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { allRules } from "../../policies";
import { openStack } from "../integration/rig/engine";
import { tool } from "../integration/rig/environment";
import { run } from "../integration/rig/processes";
import { sideBySide, timeRatio } from "./measure";
import { planOf, PRODUCTION } from "./stacks";

/** A pack without rules, inside the project, where the launcher looks for the SDK. */
function emptyPack(project) {
  const folder = join(project, "empty-pack");
  cpSync(join(project, "policies/all/PulumiPolicy.yaml"), join(folder, "PulumiPolicy.yaml"));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "empty", version: "1.0.0" }));
  writeFileSync(join(folder, "index.js"), `new (require("@pulumi/policy").PolicyPack)("empty", { policies: [] });`);
  return folder;
}

const runWithOrphans = (command, args, options) =>
  run(tool("python3"), [join(__dirname, "wait-for-orphans.py"), command, ...args], options);

const matchesIn = (text, pattern) => Array.from(text.matchAll(pattern), ([, found]) => found).sort();

export async function benchPreview() {
  const plan = planOf(PRODUCTION);
  const violated = plan.findings.map(({ rule }) => rule).filter((rule) => allRules.some(({ id }) => id === rule));
  assert.ok(violated.length > 0, "Without a finding, nothing would show that the rules ran.");

  // A first preview asks nothing of Kubernetes.
  const stack = await openStack("prod", {}, undefined, { execute: runWithOrphans });
  const preview = (args, packs, findings) => async () => {
    const { stdout } = await stack.pulumi("preview", ...args);
    assert.deepEqual(
      {
        // Pulumi counts the stack itself too.
        resources: Number(/^ +\+ (\d+) to create$/m.exec(stdout)?.[1]) - 1,
        packs: matchesIn(stdout, /([\w-]+)@v[\d.]+ \(local: /g),
        findings: matchesIn(stdout, /^ +- \[advisory\] +(?:\[severity: \w+\] +)?([\w-]+)/gm),
      },
      { resources: plan.resources.length, packs, findings },
    );
    return {};
  };
  const { ours, empty, none } = await sideBySide({
    ours: preview(stack.withPacks(undefined, ["all"]), ["azure-slurm"], violated.sort()),
    empty: preview(["--policy-pack", emptyPack(stack.root)], ["empty"], []),
    none: preview([], [], []),
  });
  return [
    timeRatio(`preview with ${allRules.length} rules against no pack`, ours, none, 1.15),
    timeRatio("preview with an empty pack against no pack", empty, none),
    timeRatio(`preview with ${allRules.length} rules against an empty pack`, ours, empty),
  ];
}
