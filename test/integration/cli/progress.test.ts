import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { temporaryFolder, temporaryProject } from "../../support/files";
import { edit, repositoryWith } from "../../support/git";
import { eventually, succeed } from "../rig/processes";
import { CTRL_C, onTerminal } from "../rig/terminal";

const ERASE_LINE = "\x1b[0K";
const SHOW_CURSOR = "\x1b[?25h";
const HIDE_CURSOR = "\x1b[?25l";
const NAMESPACE = { "a.yaml": "{ apiVersion: v1, kind: Namespace, metadata: { name: a } }" };

function projectWith(program) {
  return repositoryWith({
    "Pulumi.yaml": "name: theirs\nruntime: nodejs",
    "Pulumi.dev.yaml": "config: { size: small }",
    "index.js": program,
  });
}

describe("progress", () => {
  it("shows each step of plan on a terminal, and is erased before the report", async () => {
    const cwd = projectWith(`const pulumi = require("@pulumi/pulumi");
      new pulumi.CustomResource("random:index/randomPet:RandomPet", new pulumi.Config().require("size"), {});`);
    edit(cwd, { "Pulumi.dev.yaml": "config: { size: large }" });
    const { raw, text } = await onTerminal(["plan", "--against", "main"], { cwd }).ended;
    assert.match(text, /Planning dev and its baseline.*Comparing the plans.*Applying the rules.*Tracing each/s);
    const report = raw.slice(raw.lastIndexOf(ERASE_LINE));
    assert.match(report, /small.*large/);
    assert.doesNotMatch(report, /Tracing each/);
  });

  it("shows each step of lint, and stays out of a report that is redirected", async () => {
    const cwd = temporaryFolder(NAMESPACE);
    const { text } = await onTerminal(["lint", "a.yaml", "--format", "json"], { cwd, redirection: ">out" }).ended;
    assert.match(text, /Reading the manifests.*Applying the rules/s);
    assert.equal(JSON.parse(readFileSync(join(cwd, "out"), "utf8")).checked.objects, 1);
  });

  it("is not written to a file, nor to the terminal of a CI system", async () => {
    const cwd = temporaryFolder(NAMESPACE);
    const redirected = await onTerminal(["lint", "a.yaml"], { cwd, redirection: "2>errors" }).ended;
    const inCi = await onTerminal(["lint", "a.yaml"], { cwd, env: { CI: "true" } }).ended;
    assert.equal(readFileSync(join(cwd, "errors"), "utf8"), "");
    assert.deepEqual([inCi.status, inCi.raw], [0, redirected.raw]);
    assert.doesNotMatch(inCi.raw, /Reading the manifests/);
  });

  for (const [name, statement] of [
    ["waits for ever", "new Promise(() => {})"],
    ["exits", "process.exit(0)"],
  ]) {
    it(`is erased, and the exit status is 3, if a team's pack ${name}`, async () => {
      const policy = `{ name: "a", description: "A", validateResource: () => ${statement} }`;
      const cwd = temporaryProject({
        ...NAMESPACE,
        "pack/PulumiPolicy.yaml": "runtime: nodejs",
        "pack/index.js": `new (require("@pulumi/policy").PolicyPack)("team", { policies: [${policy}] });`,
      });
      const { status, raw } = await onTerminal(["lint", "a.yaml", "--policy-pack", "pack"], { cwd }).ended;
      const lastLine = stripVTControlCharacters(raw.slice(raw.lastIndexOf(ERASE_LINE)));
      assert.equal(status, 3);
      assert.match(lastLine, /^Internal error: the command ended before its report.*\r\n$/);
    });
  }

  it("lets Ctrl-C end plan, with the cursor visible and the revision's copy removed", async () => {
    const cwd = projectWith("setInterval(() => {}, 1000);");
    const TMPDIR = temporaryFolder();
    const copies = () => readdirSync(TMPDIR).filter((name) => name.startsWith("azure-slurm-revision-"));
    const terminal = onTerminal(["plan", "--against", "main"], { cwd, env: { TMPDIR } });
    await eventually(
      () => "the revision's files",
      () => copies().some((copy) => readdirSync(join(TMPDIR, copy)).includes("index")),
    );
    terminal.type(CTRL_C);
    const { status, raw } = await terminal.ended;
    assert.deepEqual([status, copies()], [130, []], raw);
    assert.ok(raw.lastIndexOf(SHOW_CURSOR) > raw.lastIndexOf(HIDE_CURSOR));
    assert.doesNotMatch(raw, /Internal error/);
  });

  it("lets lint wait for a slow command that writes its standard input", async () => {
    const cwd = temporaryFolder(NAMESPACE);
    await succeed("mkfifo", ["input"], cwd);
    const terminal = onTerminal(["lint", "-"], { cwd, redirection: "<input" });
    await succeed("sh", ["-c", "exec >input; trap '' PIPE; sleep 3; cat a.yaml || true"], cwd);
    const { status, text } = await terminal.ended;
    assert.equal(status, 0, text);
  });

  it("ends plan as Ctrl-C does if the program's process is the first to get it", async () => {
    const cwd = projectWith(`process.kill(process.pid, "SIGINT"); setInterval(() => {}, 1000);`);
    const TMPDIR = temporaryFolder();
    const { status, text } = await onTerminal(["plan", "--against", "main"], { cwd, env: { TMPDIR } }).ended;
    const copies = readdirSync(TMPDIR).filter((name) => name.startsWith("azure-slurm-revision-"));
    assert.deepEqual([status, copies], [130, []], text);
  });

  it("lets Ctrl-C end lint while it waits for its input", async () => {
    const cwd = temporaryFolder();
    await succeed("mkfifo", ["input"], cwd);
    const terminal = onTerminal(["lint", "input"], { cwd });
    await terminal.shows("Reading the manifests");
    terminal.type(CTRL_C);
    assert.equal((await terminal.ended).status, 130);
  });
});
