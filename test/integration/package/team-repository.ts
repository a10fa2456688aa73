// Part of installed.test.ts, whose installation it shares.
import assert from "node:assert/strict";
import Ajv from "ajv";
import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { parse } from "yaml";
import { temporaryFolder } from "../../support/files";
import { commit, edit, git } from "../../support/git";
import { ADMIN, OFFICE, PUBLIC_KEY } from "../../support/stacks";
import { openStack } from "../rig/engine";
import { tool, TOOL_PATH } from "../rig/environment";
import { run, succeed } from "../rig/processes";

/** What a team does with the installed command, from a repository that has only a README to a deployment. */
export function describeTeamRepository(nodeModules, tarball) {
  describe("the repository that its init writes", () => {
    const team = join(temporaryFolder({ "head/README.md": "# Ours\n" }), "head");
    const command = join(nodeModules, ".bin/azure-slurm");
    const read = (file) => readFileSync(join(team, file), "utf8");
    const stepsOf = (workflow, job) => parse(read(`.github/workflows/${workflow}.yml`)).jobs[job].steps;
    const plan = async (...args) => {
      const { status, stdout } = await run(command, ["plan", ...args, "--format", "json"], { cwd: team });
      return { status, ...JSON.parse(stdout) };
    };
    let nextSteps;

    /** Runs the scripts of the check, on the last commit as a pull request. */
    async function check(stack) {
      const temporary = temporaryFolder({ npm: `#!/bin/sh\n[ "$*" = ci ] && ln -s '${nodeModules}' node_modules\n` });
      // This `npm ci` links the packages that are already installed, which saves installing them again.
      chmodSync(join(temporary, "npm"), 0o755);
      const BASE = git(team, "rev-parse", "HEAD~1");
      edit(dirname(team), { base: null });
      git(team, "clone", ".", "../base");
      git(join(team, "../base"), "checkout", "--detach", BASE);
      const GITHUB_STEP_SUMMARY = join(temporary, "summary.md");
      const PATH = [temporary, TOOL_PATH].join(delimiter);
      const env = { PATH, HOME: temporary, RUNNER_TEMP: temporary, GITHUB_STEP_SUMMARY, STACK: stack, BASE };
      for (const step of stepsOf("check", "plan").filter(({ name }) => name))
        await succeed("bash", ["-e", "-c", step.run], join(team, "..", step["working-directory"] ?? ""), env);
      return readFileSync(GITHUB_STEP_SUMMARY, "utf8");
    }

    before(async () => {
      git(team, "init", "--initial-branch", "main");
      commit(team);
      nextSteps = (await succeed(command, ["init", "--name", "physics", "--location", "westus3"], team)).stdout;
      await succeed("npm", ["install", "--package-lock-only", "--prefer-offline", "--no-audit", "--no-fund"], team);
      symlinkSync(nodeModules, join(team, "node_modules"));
      commit(team);
    });

    it("resolves to the tarball that it holds, and to one copy of Pulumi's SDK", () => {
      const { packages } = JSON.parse(read("package-lock.json"));
      assert.equal(packages["node_modules/azure-slurm"].resolved, `file:${git(team, "ls-files", "vendor")}`);
      assert.deepEqual(
        Object.keys(packages).filter((path) => path.endsWith("/@pulumi/pulumi")),
        ["node_modules/@pulumi/pulumi"],
      );
    });

    it("holds a tarball with the same files as that of `npm pack`", async () => {
      const filesIn = async (file) =>
        (await succeed("tar", ["--list", "--file", file], team)).stdout.split("\n").sort();
      assert.deepEqual(await filesIn(git(team, "ls-files", "vendor")), await filesIn(tarball()));
    });

    it("names only paths that the package has, and none in dist", () => {
      const texts = git(team, "ls-files", ":!vendor", ":!package-lock.json").split("\n").map(read);
      const paths = new Set([...texts, nextSteps].join("\n").match(/node_modules\/azure-slurm\/[\w./-]*\w/g));
      assert.ok(paths.size >= 8, [...paths].join());
      assert.deepEqual(
        [...paths].filter((path) => !existsSync(join(team, path)) || path.includes("/dist/")),
        [],
      );
    });

    it("has stack files that satisfy the schema which they name for editors", () => {
      const exported = createRequire(join(team, "index.js"))("azure-slurm/stack.schema.json");
      const isValid = new Ajv({ strict: false }).compile(exported);
      for (const text of ["Pulumi.dev.yaml", "Pulumi.prod.yaml"].map(read)) {
        assert.deepEqual(JSON.parse(read(/^# yaml-language-server: \$schema=(.*)/.exec(text)[1])), exported);
        assert.ok(isValid(parse(text)), JSON.stringify(isValid.errors));
      }
    });

    it("passes actionlint", async () => {
      const files = readdirSync(join(team, ".github/workflows")).map((file) => `.github/workflows/${file}`);
      const { status, output } = await run(tool("actionlint"), ["-shellcheck", tool("shellcheck"), ...files], {
        cwd: team,
      });
      assert.deepEqual([files.length, status, output], [4, 0, ""]);
    });

    it("passes its own check of prod in the pull request that adds it", async () => {
      const report = await check("prod");
      assert.match(report, /^## Passed/);
      assert.match(report, /policy\.prod\.json/);
      assert.match(report, /new stack|stack is new/i);
    });

    it("compares an edit with a revision, whose usersFile is the revision's own", async () => {
      const users = (...names) =>
        ["name,uid,sshPublicKeys", ...names.map((name, index) => `${name},${2001 + index},${PUBLIC_KEY}`)].join("\n");
      commit(team, {
        "Pulumi.dev.yaml": `${read("Pulumi.dev.yaml")}  slurm-platform:usersFile: users.csv\n`,
        "users.csv": users("ada"),
      });
      commit(team, { "users.csv": users("ada", "grace") });
      const { status, source, edits, errors } = await plan("--against", "HEAD~1");
      assert.deepEqual([status, errors, source.policyConfig], [0, [], "policy.dev.json"]);
      assert.deepEqual(
        edits.map(({ path }) => path),
        ["usersFile.grace"],
      );
    });

    it("refuses a revision with another version of the package, which the check plans by itself", async () => {
      const lockfile = JSON.parse(read("package-lock.json"));
      lockfile.packages["node_modules/azure-slurm"].version = "99.0.0";
      commit(team, { "package-lock.json": JSON.stringify(lockfile) });
      const { status, errors } = await plan("--against", "HEAD~1");
      assert.equal(status, 2);
      assert.match(errors[0].message, /other dependencies.*: azure-slurm\..*plan --out/);
      assert.match(await check("dev"), /^## Passed.*plan\.json/s);
    });

    it("stops an update at the placeholders, and then deploys with the workflow's pack and config", async () => {
      const stack = await openStack("dev", undefined, team);
      const stopped = await stack.attempt("up", "--yes", "--skip-preview");
      assert.notEqual(stopped.status, 0);
      assert.match(stopped.output, /still has placeholders, so nothing was changed/);
      await stack.pulumi("config", "set", "--plaintext", "--path", "admins[0].id", ADMIN.id);
      await stack.pulumi("config", "set", "--plaintext", "--path", "kubernetes.allowedIps[0]", OFFICE);
      assert.match(read("Pulumi.dev.yaml"), /^# yaml-language-server: /);

      const { env, steps } = parse(read(".github/workflows/pulumi.yml")).jobs.pulumi;
      const retry = await stack.shell(`export STACK=dev; ${steps.find(({ name }) => /^Retry/.test(name)).run}`);
      assert.equal(retry.status, 0, retry.output);
      const pack = steps.find((step) => step.with?.policyPacks).with.policyPacks;
      const config = env.POLICY_CONFIG.replace("${{ inputs.stack }}", "dev");
      const flags = ["--policy-pack", pack, "--policy-pack-config", config];
      assert.match((await stack.pulumi("up", "--yes", "--skip-preview", ...flags)).output, /azure-slurm@v/);
      const { resourceGroupName } = JSON.parse((await stack.pulumi("stack", "output", "--json")).stdout);
      assert.equal(resourceGroupName, "rg-physics-dev");
      assert.match(JSON.stringify(await stack.resources()), /grace/);
    });
  });
}
