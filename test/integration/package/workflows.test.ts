import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ROOT, temporaryFolder, writeTemporary } from "../../support/files";
import { commit, git, repositoryWith } from "../../support/git";
import { openStack } from "../rig/engine";
import { tool, TOOL_PATH } from "../rig/environment";
import { run } from "../rig/processes";

const FOLDER = join(ROOT, ".github/workflows");

describe("the GitHub workflows", () => {
  it("pass actionlint, with shellcheck on their scripts", async () => {
    const files = readdirSync(FOLDER).map((file) => join(FOLDER, file));
    const { status, output } = await run(tool("actionlint"), ["-shellcheck", tool("shellcheck"), ...files], {
      cwd: ROOT,
    });
    assert.deepEqual([status, output], [0, ""]);
  });

  it("run whichever file was edited, because a usersFile may have any name", () => {
    const events = { "check.yml": "pull_request", "preview.yml": "pull_request", "deploy.yml": "push" };
    for (const [file, event] of Object.entries(events)) {
      const { on } = parse(readFileSync(join(FOLDER, file), "utf8"));
      assert.ok(event in on, file);
      assert.deepEqual(
        Object.keys(on[event] ?? {}).filter((filter) => filter.startsWith("paths")),
        [],
        file,
      );
    }
  });

  describe("before an update", () => {
    const project = readFileSync(join(ROOT, "Pulumi.yaml"), "utf8");
    const { steps } = parse(readFileSync(join(FOLDER, "pulumi.yml"), "utf8")).jobs.pulumi;
    const step = steps.find(({ name }) => name === "Retry without a refresh");
    let stack;

    /** Runs the step on a state with one resource, and returns the project that it leaves. */
    async function projectAfter(type, initErrors) {
      const resources = [{ urn: `urn:pulumi:team::slurm-platform::${type}::one`, type, initErrors }];
      const state = { version: 3, deployment: { resources } };
      await stack.pulumi("stack", "import", "--file", writeTemporary("state.json", JSON.stringify(state)));
      writeFileSync(join(stack.root, "Pulumi.yaml"), project);
      const { status, output } = await stack.shell(`export STACK=team; ${step.run}`);
      assert.equal(status, 0, output);
      return parse(readFileSync(join(stack.root, "Pulumi.yaml"), "utf8"));
    }

    before(async () => {
      stack = await openStack("team");
      cpSync(join(ROOT, ".github"), join(stack.root, ".github"), { recursive: true });
    });

    it("pass a stack that has never been deployed", async () => {
      const { status, output } = await stack.shell(`export STACK=team; ${step.run}`);
      assert.equal(status, 0, output);
    });

    it("take the refresh, and nothing else, out of the project if it would erase a failure", async () => {
      assert.deepEqual(parse(project).options, { refresh: "always" });
      for (const type of ["azure-native:containerservice:AgentPool", "kubernetes:helm.sh/v3:Release"])
        assert.deepEqual(await projectAfter(type, ["failed"]), { ...parse(project), options: {} });
    });

    it("keep the refresh for a sound stack, and for a failed Job, which runs again anyway", async () => {
      assert.deepEqual(await projectAfter("azure-native:containerservice:AgentPool", undefined), parse(project));
      assert.deepEqual(await projectAfter("kubernetes:batch/v1:Job", ["failed"]), parse(project));
    });

    it("decide so on every attempt, and stop if they cannot read the state", async () => {
      assert.equal(step.if, "${{ inputs.command == 'up' }}");
      const { status, output } = await stack.shell(`export STACK=absent; ${step.run}`);
      assert.notEqual(status, 0);
      assert.match(output, /no stack named 'absent' found/);
    });
  });

  describe("the offline check", () => {
    const { steps } = parse(readFileSync(join(FOLDER, "check.yml"), "utf8")).jobs.plan;
    const PROJECT = {
      "package.json": JSON.stringify({ scripts: { plan: `node "${join(ROOT, "dist/programs/cli/main.js")}" plan` } }),
      "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages: { "": {} } }),
      ".npmrc": "offline=true\naudit=false\nupdate-notifier=false",
      "Pulumi.yaml": "name: theirs\nruntime: nodejs",
      "Pulumi.dev.yaml": "",
      ".github/scripts/plan-base.sh": readFileSync(join(ROOT, ".github/scripts/plan-base.sh"), "utf8"),
      "index.js": `const pulumi = require("@pulumi/pulumi");
        new pulumi.CustomResource("azure-native:storage:FileShare", new pulumi.Config().require("share"), {});`,
    };
    const withShare = (name) => ({ "Pulumi.prod.yaml": `config: { share: ${name} }` });
    const BROKEN = { "Pulumi.prod.yaml": "" };

    /** Runs the job's scripts on a history that ends with the base and the pull request. */
    async function check([first, ...later], variables = {}) {
      const head = repositoryWith({ ...PROJECT, ...first });
      for (const files of later) commit(head, files);
      const base = join(head, "../base");
      const BASE = git(head, "rev-parse", "HEAD~1");
      git(head, "clone", ".", base);
      git(base, "checkout", "--detach", BASE);
      const temporary = temporaryFolder();
      const summary = join(temporary, "summary.md");
      const env = { PATH: TOOL_PATH, HOME: temporary, RUNNER_TEMP: temporary, GITHUB_STEP_SUMMARY: summary };
      const step = async (name, cwd) => {
        const script = steps.find((candidate) => candidate.name === name).run;
        return (await run("bash", ["-e", "-c", script], { cwd, env: { ...env, STACK: "prod", BASE, ...variables } }))
          .status;
      };
      assert.equal(await step("Plan the base", head), 0);
      const status = await step("Plan the pull request", head);
      assert.equal(await step("Show the report", head), 0);
      return { status, report: readFileSync(summary, "utf8") };
    }

    it("fails for a blocked change, and still shows its report", async () => {
      const { status, report } = await check([withShare("old"), withShare("new")]);
      assert.equal(status, 1);
      assert.match(report, /^## Blocked/);
    });

    it("passes a stack that is new", async () => {
      const { status, report } = await check([{}, withShare("new")]);
      assert.equal(status, 0, report);
      assert.match(report, /new stack|stack is new/i);
    });

    it("fails if the base cannot be planned", async () => {
      const { status, report } = await check([BROKEN, withShare("new")]);
      assert.equal(status, 2);
      assert.match(report, /cannot be planned/);
    });

    it("then compares with the commit that was last deployed, if it is told which", async () => {
      const { status } = await check([withShare("old"), BROKEN, withShare("new")], { LAST_DEPLOYED: "HEAD~1" });
      assert.equal(status, 1);
    });
  });
});
