import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../support/files";
import { tool } from "../rig/environment";
import { run } from "../rig/processes";

describe("the shell scripts", () => {
  for (const [folder, pattern] of [
    ["components", /\.sh$/],
    ["test", /\.sh$/],
    [".github", /\.sh$/],
    [".ci", /./],
  ] as const) {
    it(`in ${folder} are clean under shellcheck`, async () => {
      const scripts = readdirSync(join(ROOT, folder), { recursive: true })
        .map((path) => join(folder, `${path}`))
        .filter((path) => pattern.test(path));
      assert.ok(scripts.length > 0);
      const { status, output } = await run(tool("shellcheck"), scripts, { cwd: ROOT });
      assert.equal(status, 0, output);
    });
  }
});
