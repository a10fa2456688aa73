import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, writeTemporary } from "../../support/files";
import { edit, repositoryWith } from "../../support/git";
import { azureSlurmInProcess, planInProcess } from "../../support/in-process";
import { csvOf, GROUPS_AND_ACCOUNTS, manyUsers } from "../../support/many-users";
import { SMALL, stackText } from "../../support/stacks";

const BASE = { ...SMALL, ...GROUPS_AND_ACCOUNTS };
const STACK = stackText({ ...BASE, usersFile: "people/users.csv" });
const BEFORE = { ...manyUsers(2), "jane.doe": { uid: 2001, accounts: ["project1"] } };
const AFTER = { user0: BEFORE.user0, "jane.doe": { ...BEFORE["jane.doe"], sudo: true }, guest: { uid: 2002 } };

const plan = (cwd, ...args) => azureSlurmInProcess(["plan", ...args], { cwd, env: { PATH: process.env.PATH } });
const reportOf = async (cwd, ...args) => JSON.parse((await plan(cwd, "--format", "json", ...args)).stdout);

describe("plan with a config that Pulumi cannot pass on", () => {
  it("refuses it, and points to usersFile", async () => {
    const { status, errors } = await planInProcess(stackText({ ...BASE, users: manyUsers(170) }));
    assert.deepEqual([status, errors.map(({ path }) => path)], [2, ["users"]]);
    assert.match(errors[0].message, /one environment variable.*128 KiB.*usersFile/);
  });

  it("points there too if the file is too large to be read", async () => {
    const { status, errors } = await planInProcess(stackText({ ...BASE, users: manyUsers(400) }));
    assert.equal(status, 2);
    assert.match(errors[0].message, /128 KiB.*usersFile/);
  });

  it("compares with it, and finds that moving its users into a file changes nothing", async () => {
    const users = manyUsers(170);
    const cwd = repositoryWith({ "Pulumi.dev.yaml": stackText({ ...BASE, users }) });
    edit(cwd, { "Pulumi.dev.yaml": STACK, "people/users.csv": csvOf(users) });
    const { errors, changes } = await reportOf(cwd, "--against", "main");
    assert.deepEqual([errors, changes], [[], []]);
  });
});

describe("plan with a usersFile", () => {
  let cwd, saved;

  before(async () => {
    cwd = repositoryWith({ "stacks/Pulumi.dev.yaml": STACK, "stacks/people/users.csv": csvOf(BEFORE) });
    saved = (await plan(cwd, "--config-file", "stacks/Pulumi.dev.yaml", "--format", "json")).stdout;
    edit(cwd, { "stacks/people/users.csv": csvOf(AFTER) });
  });

  it("reads the file beside the stack file, and names it", async () => {
    const { source, usersFromFile } = JSON.parse(saved);
    assert.deepEqual([source.usersFiles, usersFromFile], [["stacks/people/users.csv"], BEFORE]);
  });

  it("compares with the users of a revision, and with those of a saved plan, alike", async () => {
    const flags = ["--config-file", "stacks/Pulumi.dev.yaml", "--against"];
    const ofRevision = await reportOf(cwd, ...flags, "main");
    const ofSaved = await reportOf(cwd, ...flags, writeTemporary("plan.json", saved));
    assert.deepEqual(ofRevision.edits, [
      { path: "usersFile.guest", old: null, new: { uid: 2002 } },
      { path: "usersFile.jane.doe.sudo", old: null, new: true },
      { path: "usersFile.user1", old: BEFORE.user1, new: null },
    ]);
    const harmful = ofRevision.changes.filter(({ impact }) => impact !== "safe");
    assert.deepEqual(
      harmful.map(({ path }) => path),
      ["data.user-user1"],
    );
    assert.deepEqual([ofSaved.edits, ofSaved.changes], [ofRevision.edits, ofRevision.changes]);
  });

  it("attributes the changes to the file, in a review that counts its users", async () => {
    const changed = repositoryWith({
      "Pulumi.dev.yaml": STACK,
      "people/users.csv": csvOf({ ...BEFORE, ...manyUsers(10, 50) }),
    });
    edit(changed, {
      "Pulumi.dev.yaml": `${STACK}  slurm-platform:tags: { owner: hpc }\n`,
      "people/users.csv": csvOf({ ...AFTER, ...manyUsers(40, 100) }),
    });
    const { stdout } = await plan(changed, "--against", "main");
    assert.match(stdout, /usersFile: 41 added; 11 removed \(user1, user50/);
    assert.match(stdout, /usersFile\.jane\.doe\.sudo: \(none\) -> true/);
    assert.match(stdout, /interrupts, from usersFile: 11 changes/);
    assert.match(stdout, /user-without-account: users\.guest/);
    assert.doesNotMatch(stdout, /change of the program|user139|key=ssh-rsa/);
  });

  it("refuses a revision whose file is not the revision's own", async () => {
    const outside = writeTemporary("users.csv", csvOf(BEFORE));
    const repository = repositoryWith({ "Pulumi.dev.yaml": stackText({ ...BASE, usersFile: outside }) });
    const { errors } = await reportOf(repository, "--against", "main");
    assert.match(errors[0].message, /usersFile leads to .*users\.csv, and not to the revision's own version/);
  });

  it("follows the file that a team's program gives the component", async () => {
    const program = `const { SlurmPlatform } = require(${JSON.stringify(join(ROOT, "dist/components"))});
      new SlurmPlatform("platform", ${JSON.stringify({ ...BASE, usersFile: "users.csv" })});`;
    const project = "name: theirs\nruntime: nodejs\nmain: src/\n";
    const repository = repositoryWith({
      "Pulumi.yaml": project,
      "src/index.js": program,
      "src/users.csv": csvOf(BEFORE),
    });
    edit(repository, { "src/users.csv": csvOf(AFTER) });
    const { stdout } = await plan(repository, "--against", "main");
    assert.match(stdout, /usersFile\.user1: removed/);
    assert.match(stdout, /The edit of usersFile, or a change of the program/);
  });

  it("needs no build of a revision that differs only in the file", async () => {
    const project = "name: slurm-platform\nruntime: nodejs\nmain: dist/index.js\nstackConfigDir: stacks\n";
    const repository = repositoryWith({
      "Pulumi.yaml": project,
      "stacks/Pulumi.dev.yaml": STACK,
      "stacks/people/users.csv": csvOf(BEFORE),
    });
    edit(repository, {
      "dist/index.js": `module.exports = require(${JSON.stringify(join(ROOT, "dist/programs/platform"))});`,
      "stacks/people/users.csv": csvOf(AFTER),
    });
    const { errors, edits } = await reportOf(repository, "--against", "main");
    assert.deepEqual([errors, edits?.length], [[], 3]);
  });
});
