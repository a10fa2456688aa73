import assert from "node:assert/strict";
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { PACKS } from "../../../policies/packs";
import { changesIn } from "../../integration/rig/engine";
import { run } from "../../integration/rig/processes";
import { ROOT, temporaryProject } from "../../support/files";

/** A new stack of one of the tests' programs, run by the `pulumi` and the plugins on the PATH. */
export async function openProgram(program, config, moreEnv = {}) {
  const root = temporaryProject({ "Pulumi.yaml": "name: parts\nruntime: nodejs\nmain: program.cjs\n" });
  for (const path of ["package.json", "dist", "policies"])
    cpSync(join(ROOT, path), join(root, path), { recursive: true });
  cpSync(join(ROOT, "test/operators", program), join(root, "program.cjs"));
  mkdirSync(join(root, "state"));
  const env = {
    HOME: root,
    PATH: process.env.PATH,
    PULUMI_BACKEND_URL: `file://${root}/state`,
    PULUMI_CONFIG_PASSPHRASE: "tests",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    ...moreEnv,
  };

  async function pulumi(...args) {
    const result = await run("pulumi", [...args, "--non-interactive"], { cwd: root, env });
    assert.equal(result.status, 0, result.output);
    return result;
  }
  async function configure(settings) {
    for (const [key, value] of Object.entries(settings)) await pulumi("config", "set", key, String(value));
  }

  await pulumi("stack", "init", "test");
  await configure(config);
  return {
    /** Deploys with these settings changed, under the policy packs. */
    up: async (settings = {}) => {
      await configure(settings);
      const packs = Object.keys(PACKS).flatMap((pack) => ["--policy-pack", join(root, "policies", pack)]);
      const { output } = await pulumi("up", "--yes", ...packs);
      for (const pack of Object.keys(PACKS)) assert.match(output, new RegExp(`${pack}@v`));
    },
    changes: async () => changesIn(await pulumi("preview", "--json")),
    destroy: () => pulumi("destroy", "--yes", "--skip-preview"),
  };
}
