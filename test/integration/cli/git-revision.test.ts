import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
// Compiled, because they start a process that has no TypeScript.
import { readBaseline } from "../../../dist/programs/cli/baseline";
import { withCheckout } from "../../../dist/programs/cli/baseline/checkout";
import { assertSameDependencies } from "../../../dist/programs/cli/baseline/dependencies";
import { locateStack } from "../../../dist/programs/cli/baseline/locate-stack";
import { Repository } from "../../../dist/programs/cli/baseline/repository";
import { seek } from "../../../dist/programs/cli/baseline/sought";
import { chooseTarget } from "../../../dist/programs/cli/target";
import { azureSlurm } from "../../support/cli";
import { ROOT, temporaryFolder, writeTemporary } from "../../support/files";
import { commit, edit, git, repositoryWith } from "../../support/git";
import { SMALL, stackText } from "../../support/stacks";

const PROJECT = "name: theirs\nruntime: nodejs\n";
const cluster = (name, more = "") => `config:\n  name: ${name}\n${more}`;
const EAST = cluster("east");
const WEST = cluster("west");

/** A program that declares one resource, named after the value of an expression. */
const declaring = (expression) => `const pulumi = require("@pulumi/pulumi");
  new pulumi.CustomResource("t:m:Thing", ${expression}, {});`;
const own = (files, folder = "") =>
  Object.fromEntries(
    Object.entries({ "Pulumi.yaml": PROJECT, "index.js": declaring(`"then"`), ...files }).map(([name, content]) => [
      folder + name,
      content,
    ]),
  );

/** A repository whose commit has the first files, and whose work tree has been edited since. */
function edited(before, after) {
  const directory = repositoryWith(before);
  edit(directory, after);
  return directory;
}

function inCheckout(directory, work) {
  const repository = Repository.around(directory) as Repository;
  return withCheckout(repository, repository.commitOf("main"), async (checkout) => work(checkout));
}

function baselineOf(directory, against = "main", options = {}) {
  return readBaseline(against, directory, chooseTarget(directory, options));
}

const namesAt = async (...args: Parameters<typeof baselineOf>) =>
  (await baselineOf(...args)).resources.map(({ name }) => name);

describe("finding a stack at a revision", () => {
  const NEW = "new";
  const prod = { stack: "prod" };
  const CASES = {
    "a file in place": [{ "Pulumi.prod.yaml": EAST }, {}, prod, "Pulumi.prod.yaml"],
    "a file that moved, and was rewritten": [
      { "a/Pulumi.prod.yaml": EAST },
      { a: null, "b/Pulumi.prod.yaml": WEST },
      { ...prod, cwd: "b" },
      "a/Pulumi.prod.yaml",
    ],
    "a file with another extension": [
      { "Pulumi.prod.yml": EAST },
      { "Pulumi.prod.yml": null, "Pulumi.prod.yaml": EAST },
      prod,
      "Pulumi.prod.yml",
    ],
    "each of two stacks that moved together": [
      { "a/Pulumi.prod.yaml": EAST, "a/Pulumi.dev.yaml": EAST },
      { a: null, "b/Pulumi.prod.yaml": WEST, "b/Pulumi.dev.yaml": EAST },
      { ...prod, cwd: "b" },
      "a/Pulumi.prod.yaml",
    ],
    "one of two namesakes that moved, by its cluster": [
      { "a/Pulumi.prod.yaml": EAST, "b/Pulumi.prod.yaml": WEST },
      { a: null, b: null, "c/Pulumi.prod.yaml": WEST, "d/Pulumi.prod.yaml": EAST },
      { ...prod, cwd: "c" },
      "b/Pulumi.prod.yaml",
    ],
    "a file that was copied, with its cluster": [
      { "a/Pulumi.prod.yaml": EAST },
      { "b/Pulumi.prod.yaml": EAST },
      { ...prod, cwd: "b" },
      "a/Pulumi.prod.yaml",
    ],
    "a stack that was renamed": [
      { "Pulumi.live.yaml": EAST },
      { "Pulumi.live.yaml": null, "Pulumi.prod.yaml": cluster("east", "  more: 1") },
      prod,
      "Pulumi.live.yaml",
    ],
    "the stack whose file another was moved over": [
      { "Pulumi.dev.yaml": WEST, "Pulumi.prod.yaml": EAST },
      { "Pulumi.dev.yaml": null, "Pulumi.prod.yaml": WEST },
      prod,
      "Pulumi.prod.yaml",
    ],
    "a --config-file that was renamed": [
      { "old.yaml": EAST, "values.yaml": "replicas: 1" },
      { "old.yaml": null, "values.yaml": null, "in/new.yml": EAST },
      { configFile: "in/new.yml" },
      "old.yaml",
    ],
    "a --config-file behind a link that now leads elsewhere": [
      { "a/stack.yaml": EAST, "b/stack.yaml": WEST, live: { link: "a" } },
      { live: { link: "b" } },
      { configFile: "live/stack.yaml" },
      "live/stack.yaml",
    ],
    "the stackConfigDir of the revision": [
      own({ "Pulumi.prod.yaml": EAST, "stacks/Pulumi.prod.yaml": WEST }),
      { "Pulumi.yaml": `${PROJECT}stackConfigDir: stacks` },
      prod,
      "Pulumi.prod.yaml",
    ],
    "a project that moved": [
      { ...own({ "Pulumi.prod.yaml": EAST }, "a/"), "c/Pulumi.yaml": "name: [", "c/Pulumi.prod.yaml": EAST },
      { a: null, ...own({ "Pulumi.prod.yaml": EAST }, "b/") },
      { ...prod, cwd: "b" },
      "a/Pulumi.prod.yaml",
    ],
    "a project that moved and was renamed": [
      own({ "Pulumi.prod.yaml": EAST }, "a/"),
      { a: null, ...own({ "Pulumi.yaml": "name: ours\nruntime: nodejs", "Pulumi.prod.yaml": EAST }, "b/") },
      { ...prod, cwd: "b" },
      "a/Pulumi.prod.yaml",
    ],

    "a new stack beside its twin": [own({ "Pulumi.dev.yaml": EAST }), { "Pulumi.prod.yaml": EAST }, prod, NEW],
    "a new cluster with a stack name in use": [
      { "a/Pulumi.prod.yaml": EAST },
      { "b/Pulumi.prod.yaml": WEST },
      { ...prod, cwd: "b" },
      NEW,
    ],
    "a new stack among others that moved": [
      { "a/Pulumi.dev.yaml": EAST },
      { a: null, "b/Pulumi.dev.yaml": EAST, "b/Pulumi.prod.yaml": EAST },
      { ...prod, cwd: "b" },
      NEW,
    ],
    "a new stack while another project loses one": [
      { ...own({ "Pulumi.dev.yaml": EAST }), "other/Pulumi.qa.yaml": WEST },
      { other: null, "Pulumi.prod.yaml": WEST },
      prod,
      NEW,
    ],
    "a new project": [{}, own({ "Pulumi.prod.yaml": EAST }), prod, NEW],
    "a new --config-file": [{ "a.yaml": EAST }, { "b.yaml": WEST }, { configFile: "b.yaml" }, NEW],

    "a stack that takes the place of an unlike one": [
      { "Pulumi.live.yaml": EAST },
      { "Pulumi.live.yaml": null, "Pulumi.prod.yaml": WEST },
      prod,
      /may have been moved from Pulumi\.live\.yaml/,
    ],
    "two files that it may come from": [
      { "a/Pulumi.prod.yaml": EAST, "b/Pulumi.prod.yaml": EAST },
      { a: null, b: null, "Pulumi.prod.yaml": EAST },
      prod,
      /a\/Pulumi\.prod\.yaml or b\/Pulumi\.prod\.yaml/,
    ],
    "two projects that it may come from": [
      { ...own({}, "a/"), ...own({}, "b/") },
      { a: null, b: null, ...own({}) },
      {},
      /several projects named "theirs"/,
    ],
    "a project without stack files that moved and was renamed": [
      own({}, "a/"),
      { a: null, ...own({ "Pulumi.yaml": "name: ours\nruntime: nodejs" }) },
      {},
      /a\/Pulumi\.yaml, which is gone/,
    ],
    "a project whose only stack file was deleted": [
      own({ "Pulumi.prod.yaml": EAST }),
      { "Pulumi.prod.yaml": null },
      {},
      /stack files of prod, and now the project has none/,
    ],
    "a file that git ignores": [{}, { "a.local.yaml": EAST }, { configFile: "a.local.yaml" }, /Git ignores a\.local/],
    "a new link to a file that git ignores": [
      {},
      { "a.local.yaml": EAST, "Pulumi.prod.yaml": { link: "a.local.yaml" } },
      prod,
      /Git ignores Pulumi\.prod\.yaml/,
    ],
    "a file outside the program's repository": [
      own({}),
      { "../a.yaml": EAST },
      { configFile: "../a.yaml" },
      /outside the program's repository/,
    ],
  };

  for (const [subject, [before, after, options, expected]] of Object.entries(CASES)) {
    it(`${expected instanceof RegExp ? "refuses" : "recognizes"} ${subject}`, async () => {
      const directory = edited(before, after);
      const target = chooseTarget(join(directory, options.cwd ?? "."), options);
      const locate = () =>
        inCheckout(directory, (checkout) => {
          const located = locateStack(seek(target, directory), checkout);
          return located ? checkout.nameOf(located.file) : NEW;
        });
      if (expected instanceof RegExp) return assert.rejects(locate, expected);
      assert.equal(await locate(), expected);
      commit(directory);
      git(directory, "checkout", "--detach");
      git(directory, "branch", "--force", "main", "HEAD~1");
      assert.equal(await locate(), expected, "once the edits are committed");
    });
  }
});

describe("the program of a revision", () => {
  const readData = declaring(`require("fs").readFileSync("data/name.txt", "utf8")`);
  const SAME_PROGRAM = {
    "its own source": [own({}), { "index.js": declaring(`"now"`) }],
    "its project's config and main": [
      own({
        "Pulumi.yaml": `${PROJECT}main: old.ts\nconfig: { a: then }`,
        "old.ts": declaring(`new pulumi.Config().require("a") as string`),
      }),
      { "Pulumi.yaml": PROJECT, "old.ts": null, "index.js": declaring(`"now"`) },
    ],
    "a file that it reads through a link": [
      own({ "index.js": readData, data: { link: "real" }, "real/name.txt": "then" }),
      { "real/name.txt": "now" },
    ],
    "a workspace's package": [
      own({
        "index.js": declaring(`require("@team/names")`),
        "names/index.js": `module.exports = "then";`,
        "node_modules/@team/names": { link: "../../names" },
      }),
      { "names/index.js": `module.exports = "now";` },
    ],
    "the output of its build": [
      own({
        "Pulumi.yaml": `${PROJECT}main: dist/index.js`,
        "package.json": `{ "scripts": { "build": "mkdir dist && cp index.js dist" } }`,
      }),
      { "index.js": declaring(`"now"`), "dist/index.js": declaring(`"now"`) },
    ],
    "today's build, if only stack files and documents differ": [
      own({ "Pulumi.yaml": `${PROJECT}main: dist/index.js`, "Pulumi.dev.yaml": cluster("then") }),
      { "dist/index.js": declaring(`new pulumi.Config().require("name")`), "Pulumi.dev.yaml": EAST, "README.md": "" },
    ],
    "a stack file with a mistake that Pulumi passes over": [
      own({ "Pulumi.dev.yaml": "stray: 1" }),
      { "Pulumi.dev.yaml": "" },
    ],
    "no config, if the project had no stack file": [own({}), { "Pulumi.dev.yaml": EAST }],
  };
  for (const [subject, [before, after]] of Object.entries(SAME_PROGRAM)) {
    it(`runs with ${subject}`, async () => assert.deepEqual(await namesAt(edited(before, after)), ["then"]));
  }

  it("runs with the packages that moved with its project, and under its stack's former name", async () => {
    const program = declaring(`require("name") + "-" + pulumi.getStack()`);
    const directory = repositoryWith(
      own({ "index.js": program, "Pulumi.live.yaml": EAST, "node_modules/name.js": `module.exports = "then";` }, "a/"),
    );
    git(directory, "mv", "a", "b");
    git(directory, "mv", "b/Pulumi.live.yaml", "b/Pulumi.prod.yaml");
    assert.deepEqual(await namesAt(join(directory, "b")), ["then-live"]);
  });

  it("runs with its submodules, and is refused once the clone has lost one", async () => {
    const directory = repositoryWith(own({ "index.js": readData }));
    git(directory, "submodule", "add", repositoryWith({ "name.txt": "then" }), "data");
    commit(directory);
    commit(join(directory, "data"), { "name.txt": "now" });
    assert.deepEqual(await namesAt(directory), ["then"]);
    edit(directory, { data: null });
    await assert.rejects(baselineOf(directory), /submodule data at a commit that this clone lacks/);
  });

  it("does not show the path of its copy as a change", async () => {
    const directory = repositoryWith(own({ "index.js": declaring("__dirname") }));
    assert.deepEqual(await namesAt(directory), [directory]);
  });

  it("has no stack yet if it needs config and had no stack file", async () => {
    const program = declaring(`new pulumi.Config().require("name")`);
    const { source } = await baselineOf(edited(own({ "index.js": program }), { "Pulumi.dev.yaml": EAST }));
    assert.equal(source.isNewStack, true);
  });

  const REFUSED = {
    "is built by no script, from other sources": [
      own({ "Pulumi.yaml": `${PROJECT}main: dist/index.js` }),
      { "index.js": "", "dist/index.js": "" },
      /is not in git.* has changed \(index\.js\).*plan --out DIR/,
    ],
    "does not build": [
      own({ "Pulumi.yaml": `${PROJECT}main: dist`, "package.json": `{ "scripts": { "build": "echo oops; false" } }` }),
      { "index.js": "", "dist/index.js": "" },
      /`npm run build` failed on a copy of it: oops/,
    ],
    "has a stack file that leads out of the repository": [
      own({ "Pulumi.dev.yaml": { link: writeTemporary("stack.yaml", EAST) } }),
      {},
      /leads to a file that git does not have/,
    ],
    "imports a package of another version": [
      {
        "Pulumi.yaml": `${PROJECT}main: src`,
        "src/index.mjs": `import "sizes";`,
        "src/package.json": `{ "devDependencies": { "sizes": "1", "linter": "1" } }`,
        "node_modules/sizes/package.json": `{ "type": "module", "main": "index.js" }`,
        "node_modules/sizes/index.js": "",
      },
      { "src/package.json": `{ "devDependencies": { "sizes": "2", "linter": "2" } }` },
      /may decide resources: sizes\. /,
    ],
    "reaches the work tree through an installed package": [
      own({
        "index.js": `require("installed");`,
        "names.js": "",
        "node_modules/installed.js": `require("../names");`,
      }),
      { "names.js": "// Edited." },
      /loads names\.js from the work tree/,
    ],
  };
  for (const [subject, [before, after, message]] of Object.entries(REFUSED)) {
    it(`is refused if it ${subject}`, () => assert.rejects(baselineOf(edited(before, after)), message));
  }
});

describe("the dependencies of a revision", () => {
  const lock = (packages) => ({ "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }) });
  const CASES = {
    "a package that takes no part": [
      lock({ "node_modules/used": { version: "1" }, "node_modules/linter": { version: "1" } }),
      lock({ "node_modules/a/node_modules/used": { version: "1" }, "node_modules/linter": { version: "2" } }),
    ],
    "a first lockfile": [{}, lock({ "node_modules/used": { version: "1" } })],
    "a locked version": [
      lock({ "node_modules/used": { version: "1" } }),
      lock({ "node_modules/used": { version: "2" } }),
      /: used\.$/,
    ],
    "the commit of a package from git": [
      lock({ "node_modules/used": { version: "1", resolved: "git+ssh://example.org/used#a" } }),
      lock({ "node_modules/used": { version: "1", resolved: "git+ssh://example.org/used#b" } }),
      /: used\.$/,
    ],
    "another package manager's lockfile": [{ "yarn.lock": "a" }, { "yarn.lock": "b" }, /: yarn\.lock\.$/],
    "a new patch": [{}, { "patches/used+1.patch": "a" }, /: patches\.$/],
    "the content of a file: package": [
      { "package.json": `{ "dependencies": { "used": "file:vendor/used.tgz" } }`, "vendor/used.tgz": "a" },
      { "vendor/used.tgz": "b" },
      /: used\.$/,
    ],
  };
  for (const [subject, [before, after, message]] of Object.entries(CASES)) {
    it(`${message ? "may not" : "may"} differ in ${subject}`, () => {
      const to = edited(before, after);
      const check = inCheckout(to, (checkout) =>
        assertSameDependencies({ from: [checkout.copyOf(to)], to: [to], packages: ["used"] }, checkout),
      );
      return message ? assert.rejects(check, message) : assert.doesNotReject(check);
    });
  }

  it("include this package, where its program runs a folder's stack files", () => {
    const pinning = (version) => ({ "package.json": JSON.stringify({ devDependencies: { "azure-slurm": version } }) });
    const directory = edited({ ...pinning("0.1.0"), "stacks/Pulumi.dev.yaml": EAST }, pinning("0.2.0"));
    return assert.rejects(baselineOf(join(directory, "stacks")), /may decide resources: azure-slurm\. /);
  });
});

describe("naming a revision", () => {
  const withNewStack = (files = {}) => edited(files, { "Pulumi.dev.yaml": EAST });

  for (const revision of ["no-such-branch", "--output=x", "^main", "main..main", ""]) {
    it(`refuses "${revision}"`, () =>
      assert.rejects(baselineOf(withNewStack(), revision), /neither a saved plan nor a revision/));
  }

  it("takes a branch that shares its name with a file, unless that is a saved plan", async () => {
    const plan = `{ "formatVersion": 1, "resources": [] }`;
    assert.equal((await baselineOf(withNewStack({ main: "#!/bin/sh" }))).source.revision, "main");
    assert.equal((await baselineOf(withNewStack({ main: plan }))).source.savedPlan, "main");
  });

  it("says that a shallow clone must fetch it", async () => {
    const origin = withNewStack();
    commit(origin);
    const clone = temporaryFolder();
    git(clone, "clone", "--depth=1", `file://${origin}`, ".");
    await assert.rejects(baselineOf(clone, "HEAD~1"), /shallow.*fetch-depth: 0/);
  });

  it("says that a folder is in no repository", () =>
    assert.rejects(baselineOf(temporaryFolder({ "Pulumi.dev.yaml": EAST })), /not a git repository/));
});

describe("azure-slurm plan --against a git revision", () => {
  const stamps = (directory) =>
    readdirSync(directory, { recursive: true, encoding: "utf8" }).map(
      (name) => `${name} ${statSync(join(directory, name)).mtimeMs}`,
    );
  const against = (directory, revision, env = {}) => {
    const args = ["plan", "--cwd", directory, "--against", revision, "--format", "json"];
    const { status, stdout } = azureSlurm(args, { env: { PATH: process.env.PATH, ...env } });
    return { status, ...JSON.parse(stdout) };
  };

  it("blocks a share that goes while its stack file moves, and leaves no trace, even in a hook", () => {
    const directory = repositoryWith({ "old/Pulumi.team.yaml": stackText({ ...SMALL, shares: { data: {} } }) });
    git(directory, "config", "core.splitIndex", "true");
    git(directory, "mv", "old", "new");
    edit(directory, { "new/Pulumi.team.yaml": stackText(SMALL) });
    const before = stamps(directory);
    const env = { TMPDIR: temporaryFolder(), GIT_DIR: ".git", GIT_INDEX_FILE: ".git/index" };

    const { status, changes, edits, source } = against(join(directory, "new"), "main", env);
    assert.deepEqual(
      [status, changes[0].impact, changes[0].urn.split("::").pop(), edits],
      [1, "loses-data", "platform-storage-data", [{ path: "shares.data", old: {}, new: null }]],
    );
    assert.deepEqual(source.against, {
      revision: "main",
      commit: git(directory, "rev-parse", "main"),
      stackFile: "old/Pulumi.team.yaml",
      isNewStack: false,
    });
    assert.deepEqual([stamps(directory), readdirSync(env.TMPDIR)], [before, []]);
  });

  it("creates everything where the revision had no such stack", () => {
    const { status, changes, source } = against(edited({}, own({ "Pulumi.dev.yaml": "" })), "main");
    assert.deepEqual([status, changes.map(({ action }) => action), source.against.isNewStack], [0, ["create"], true]);
  });

  it("says when the errors are the revision's, and what to compare with instead", async () => {
    const directory = edited({ "Pulumi.dev.yaml": stackText({ ...SMALL, name: "Broken" }) }, {});
    const { errors } = await baselineOf(directory).catch((error) => error);
    assert.deepEqual([errors[0].path, errors.at(-1).path], [["name"], ["--against"]]);
    assert.match(errors[0].message, /^At main: /);
    assert.match(errors.at(-1).message, /no change was classified.*the last one that was/);
  });

  it("removes its copy when it is interrupted", async () => {
    const env = { PATH: process.env.PATH, TMPDIR: temporaryFolder() };
    const started = join(temporaryFolder(), "started");
    const waits = `require("fs").writeFileSync(${JSON.stringify(started)}, "");
      setInterval(() => process.connected || process.exit(), 20);`;
    const cwd = edited(own({ "index.js": waits }), { "index.js": "" });
    const command = [join(ROOT, "dist/programs/cli/main.js"), "plan", "--against", "main"];
    const child = spawn(process.execPath, command, { cwd, env, stdio: "ignore" });
    const closed = once(child, "close");
    while (!existsSync(started) && child.exitCode === null) await setTimeout(20);
    assert.equal(readdirSync(env.TMPDIR).length, 1);
    child.kill("SIGTERM");
    assert.deepEqual([await closed, readdirSync(env.TMPDIR)], [[null, "SIGTERM"], []]);
  });
});
