import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { findTool } from "../integration/rig/environment";
import { temporaryFolder } from "../support/files";
import { ratio, runNode, sideBySide } from "./measure";
import { COMMAND } from "./stacks";
import { databaseHeavyFolder, manifestFolder } from "./manifests";

function lint(folder, count) {
  const result = runNode([COMMAND, "lint", folder, "--format", "json"], [0, 1]);
  assert.equal(JSON.parse(result.stdout).checked.objects, count);
  return result;
}

function checkov(folder, count) {
  const command = findTool("checkov");
  assert.ok(command, "Put checkov on the PATH: pip install checkov.");
  const flags = ["--framework", "kubernetes", "--skip-download", "--quiet", "--compact", "--output", "json"];
  // Without this it would look for a newer version of itself.
  const env = { HOME: temporaryFolder(), CKV_SKIP_PACKAGE_UPDATE_CHECK: "true" };
  const { stdout, stderr } = spawnSync(command, ["--directory", folder, ...flags], {
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  assert.ok(JSON.parse(stdout).summary.resource_count >= count, stderr);
  return {};
}

export async function benchLint() {
  const thousand = manifestFolder(1000);
  const [few, many] = [2000, 20_000].map(databaseHeavyFolder);
  const { ours, peer } = await sideBySide({ ours: () => lint(thousand, 1000), peer: () => checkov(thousand, 1000) });
  const { small, large } = await sideBySide({ small: () => lint(few, 2000), large: () => lint(many, 20_000) });
  return [
    ratio("lint of 1,000 against Checkov, seconds", ours.seconds, peer.seconds, 0.2),
    ratio("lint of 20,000 against 2,000, seconds", large.seconds, small.seconds, 10),
  ];
}

export async function benchStart() {
  const folder = manifestFolder(1);
  const times = await sideBySide({
    "node alone": () => runNode(["--eval", ""]),
    "--help": () => runNode([COMMAND, "--help"]),
    "lint of one file": () => lint(folder, 1),
  });
  return Object.entries(times).map(([work, { seconds }]) => ({ work, seconds: Number(seconds.toFixed(2)) }));
}
