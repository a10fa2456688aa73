import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parse } from "yaml";
import { ROOT, temporaryFolder } from "../../support/files";
import { eventually, run, succeed } from "../rig/processes";

const PROGRAMS = ["bin/npm", "node_modules/.bin/mocha", ".ci/install-tools", ".ci/fetch-upstream"];

/** Records its call, and fails or hangs if the call contains what FAILS or HANGS names. */
const STAND_IN = `#!/bin/bash
call="\${0##*/} $*"
echo "$call" | tee --append calls
if [[ $HANGS && $call == *"$HANGS"* ]]; then sleep 600 & echo $! >pid.new; mv pid.new pid; wait; fi
[[ ! $FAILS || $call != *"$FAILS"* ]]
`;

/** Our scripts, in a clone that has the named test files, and stand-ins for whatever takes time. */
function cloneWith(...tests) {
  const cwd = temporaryFolder({
    ...Object.fromEntries(PROGRAMS.map((path) => [path, STAND_IN])),
    ...Object.fromEntries(tests.map((path) => [`test/integration/${path}`, ""])),
  });
  for (const path of PROGRAMS) chmodSync(join(cwd, path), 0o755);
  cpSync(join(ROOT, ".ci"), join(cwd, ".ci"), { recursive: true, force: false });
  const options = (env) => ({ cwd, env: { PATH: `${cwd}/bin:${process.env.PATH}`, ...env } });
  return {
    cwd,
    options,
    script: (name, args = [], env = {}) => run(join(cwd, ".ci", name), args, options(env)),
    calls: () => readFileSync(join(cwd, "calls"), "utf8").trim().split("\n"),
  };
}

const ourParts = async () => (await succeed(".ci/parts", [], ROOT)).stdout.trim().split("\n");

describe("the parts of the integration tests", () => {
  it("are the folders that have tests, however deep", async () => {
    const { stdout } = await cloneWith("b/one.test.ts", "b/two.test.ts", "a/deep/one.test.ts", "rig/a.ts").script(
      "parts",
    );
    assert.equal(stdout, "a\nb\n");
  });

  it("run by name, with Mocha's options", async () => {
    const clone = cloneWith("a/one.test.ts", "b/one.test.ts");
    assert.equal((await clone.script("test-parts", ["b", "--grep", "a"])).status, 0);
    assert.deepEqual(clone.calls(), [
      "fetch-upstream ",
      "mocha --timeout 600000 test/integration/b/**/*.test.ts --grep a",
    ]);
  });

  it("do not run if a name is unknown, or if a test is in no part", async () => {
    const unknown = await cloneWith("a/one.test.ts", "b/one.test.ts").script("test-parts", ["c"]);
    assert.deepEqual(
      [unknown.status, unknown.output],
      [2, 'The integration tests have no part "c". The parts are: a, b.\n'],
    );
    for (const script of ["test-parts", "run"]) {
      const { status, output } = await cloneWith("a/one.test.ts", "stray.test.ts").script(script);
      assert.equal(status, 2);
      assert.match(output, /^These tests are in no part: stray\.test\.ts\./);
    }
  });

  it("are each one job on GitHub, and those that start pods get no hosted runner", async () => {
    const { jobs } = parse(readFileSync(join(ROOT, ".github/workflows/test.yml"), "utf8"));
    const GITHUB_OUTPUT = join(temporaryFolder(), "output");
    const script = jobs.parts.steps.find(({ id }) => id === "list").run;
    await succeed("bash", ["-e", "-c", script], ROOT, { PATH: process.env.PATH, GITHUB_OUTPUT });
    const listed = (name) => JSON.parse(new RegExp(`^${name}=(.*)`, "m").exec(readFileSync(GITHUB_OUTPUT, "utf8"))[1]);
    assert.deepEqual([...listed("hosted"), ...listed("pods")].sort(), await ourParts());

    const starting = ["-rlE", "start(PodCluster|JobPods|Pods)\\(", ...(await ourParts())];
    const { stdout } = await succeed("grep", starting, join(ROOT, "test/integration"));
    assert.deepEqual(new Set(stdout.match(/^[^/\n]+/gm)), new Set(listed("pods")));
  });
});

describe(".ci/run", () => {
  let parts, clone;
  const resultsIn = (output) =>
    Object.fromEntries(
      [...output.split(/^Step +Result.*$/m)[1].matchAll(/^(\S+) +(passed|FAILED|NOT RUN|STOPPED)/gm)].map(
        ([, step, result]) => [step, result],
      ),
    );
  const allPassed = () => {
    const steps = ["upstream", "tools", "unit", "check", ...parts.map((part) => part.replace("slurm-pods", "$&/one"))];
    return Object.fromEntries(steps.map((step) => [step, "passed"]));
  };

  before(async () => (parts = [...(await ourParts()), "new"]));
  beforeEach(() => (clone = cloneWith(...parts.map((part) => `${part}/one.test.ts`))));

  it("runs the check, the unit tests and each part once, and lists them with their times", async () => {
    const { status, output } = await clone.script("run");
    assert.deepEqual([status, resultsIn(output)], [0, allPassed()]);
    assert.match(output, /^unit +passed +\d+ +\d+$/m);
    const calls = clone.calls();
    assert.deepEqual(calls.filter((call) => call.startsWith("npm")).sort(), [
      "npm ci --ignore-scripts",
      "npm run check",
      "npm test",
    ]);
    assert.deepEqual(
      calls.flatMap((call) => /^mocha .* test\/integration\/([^/]+)/.exec(call)?.[1] ?? []).sort(),
      parts.toSorted(),
    );
  });

  for (const [step, FAILS] of Object.entries({
    unit: "npm test",
    check: "npm run check",
    "slurm-pods/one": "/slurm-pods/",
    new: "/new/",
  })) {
    it(`fails if ${step} does, and still runs the rest`, async () => {
      const { status, output } = await clone.script("run", [], { FAILS });
      assert.deepEqual([status, resultsIn(output)], [1, { ...allPassed(), [step]: "FAILED" }]);
    });
  }

  for (const file of ["upstream/one.test.ts", "slurm-pods/deep/one.test.ts"]) {
    it(`fails if ${file} would give two steps one name, because one result would hide the other`, async () => {
      const { status, output } = await cloneWith(file, ...parts.map((part) => `${part}/one.test.ts`)).script("run");
      assert.equal(status, 2);
      assert.match(output, /Two steps have the name (upstream|slurm-pods\/one)\./);
    });
  }

  it("fails if the tools cannot be installed, and says that no part has run", async () => {
    const { status, output } = await clone.script("run", [], { FAILS: "install-tools" });
    const notRun = Object.fromEntries(parts.map((part) => [part, "NOT RUN"]));
    const expected = { upstream: "passed", tools: "FAILED", unit: "passed", check: "passed", ...notRun };
    assert.deepEqual([status, resultsIn(output)], [1, expected]);
  });

  it("ends what it has started when it is stopped, and shows that step's output", async () => {
    const child = spawn(join(clone.cwd, ".ci/run"), clone.options({ HANGS: "npm test" }));
    const [printed, exited] = [text(child.stdout), once(child, "exit")];
    const pidFile = join(clone.cwd, "pid");
    await eventually(
      () => "the step to hang",
      () => existsSync(pidFile),
    );
    child.kill();
    assert.notEqual((await exited)[0], 0);
    assert.match(await printed, /^===== unit: STOPPED\nnpm test$/m);
    // An ended process stays listed, as a zombie, until the first process collects it.
    const stateOf = async () => (await run("cat", [`/proc/${readFileSync(pidFile, "utf8").trim()}/stat`])).stdout;
    await eventually(
      () => "the step's child to end",
      async () => !/\(sleep\) [^Z]/.test(await stateOf()),
      10,
    );
  });
});
