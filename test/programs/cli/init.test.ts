import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { parse } from "yaml";
import { init } from "../../../programs/cli/init";
import { policyConfig } from "../../../programs/cli/init/policy-configs";
import { azureSlurm } from "../../support/cli";
import { ROOT, temporaryFolder, writeTemporary } from "../../support/files";
import { edit } from "../../support/git";
import { azureSlurmInProcess } from "../../support/in-process";
import { ACTION_GROUP, ADMIN, HUB_VNET, OFFICE } from "../../support/stacks";

// With a source, because the default packs the package. test/integration/package/team-repository.ts covers that.
const LAB = { name: "lab", location: "westus3", source: "git+https://example.org/azure-slurm.git" };
const MANIFEST = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const LONGEST_NAME = "computational-astrophysics1";

const read = (...path) => readFileSync(join(...path), "utf8");
const listing = (folder) => readdirSync(folder, { recursive: true }).sort();
const sourceIn = (folder) => JSON.parse(read(folder, "package.json")).dependencies["azure-slurm"];

async function written(options = {}, files = {}) {
  const folder = temporaryFolder(files);
  return { folder, output: await init(folder, { ...LAB, ...options }) };
}

/** Asserts that init refuses, and leaves the folder as it was. */
async function assertRefused(options, message, folder = temporaryFolder()) {
  const before = listing(folder);
  await assert.rejects(init(folder, { ...LAB, ...options }), { name: "InvalidInputError", message });
  assert.deepEqual(listing(folder), before);
}

/** With an environment, the command runs in a process of its own. */
async function plan(cwd, stack, env = undefined) {
  edit(cwd, { "node_modules/azure-slurm": { link: ROOT } });
  const run = env ? azureSlurm : azureSlurmInProcess;
  const { status, stdout } = await run(["plan", "--stack", stack, "--format", "json"], { cwd, env });
  return { status, ...JSON.parse(stdout) };
}

describe("init", () => {
  describe("with every flag, the longest name, and a region without zones", () => {
    let output, dev, prod;

    before(async () => {
      const flags = {
        admin: [`group: ${ADMIN.id}`],
        allowedIp: [OFFICE],
        hubVnet: HUB_VNET,
        actionGroup: ACTION_GROUP,
      };
      const result = await written({ ...flags, name: LONGEST_NAME, location: "Australia Southeast" });
      output = result.output;
      dev = await plan(result.folder, "dev");
      prod = await plan(result.folder, "prod");
    });

    it("writes stacks that pass their own policy configs, with no placeholder", () => {
      assert.deepEqual([dev.status, prod.status, prod.source.policyConfig], [0, 0, "policy.prod.json"]);
      assert.deepEqual(prod.config.admins, [ADMIN]);
      assert.ok(!dev.findings.some(({ rule }) => rule === "placeholder"));
      assert.deepEqual([...new Set(prod.findings.map(({ rule }) => rule))], ["storage-redundancy"]);
      assert.match(output, /australiasoutheast has no availability zones/);
      assert.doesNotMatch(output, /placeholder/);
    });

    it("gives them different resource groups, storage accounts and address spaces", () => {
      const claims = ({ resources }) =>
        resources
          .filter(({ type }) => /:(ResourceGroup|StorageAccount|ManagedCluster|VirtualNetwork)$/.test(type))
          .flatMap(({ inputs }) => [
            inputs.resourceGroupName,
            inputs.accountName,
            inputs.nodeResourceGroup,
            inputs.addressSpace?.addressPrefixes[0],
          ])
          .filter(Boolean);
      assert.equal(new Set(claims(dev)).size, 4);
      assert.deepEqual(
        claims(dev).filter((claim) => claims(prod).includes(claim)),
        [],
      );
    });
  });

  it("writes what a sovereign cloud, or a region that has gained zones, needs", async () => {
    const prodIn = async (location) => parse(read((await written({ location })).folder, "Pulumi.prod.yaml")).config;
    assert.equal((await prodIn("usgovvirginia"))["azure-native:environment"], "usgovernment");
    assert.deepEqual((await prodIn("japanwest"))["slurm-platform:zones"], [1, 2, 3]);
  });

  it("dates the waivers from today, and relaxes no rule in a region with zones", () => {
    const text = policyConfig("prod", "westus3", new Date("2040-03-01"));
    assert.deepEqual([...new Set(text.match(/\d{4}-\d\d-\d\d/g))], ["2041-03-01"]);
    assert.equal(JSON.parse(text).all, "mandatory");
    assert.doesNotMatch(text, /advisory|disabled/);
  });

  it("runs each workflow on its own two stacks, with the Node that wrote them", async () => {
    const { folder } = await written();
    const jobsOf = (name) => parse(read(folder, `.github/workflows/${name}.yml`)).jobs;
    assert.deepEqual(listing(join(folder, ".github/workflows")), [
      "check.yml",
      "deploy.yml",
      "preview.yml",
      "pulumi.yml",
    ]);
    assert.deepEqual(Object.keys(jobsOf("check")), ["plan"]);
    for (const job of [jobsOf("check").plan, jobsOf("preview").preview])
      assert.deepEqual(job.strategy.matrix.stack, ["dev", "prod"]);
    assert.deepEqual([Object.keys(jobsOf("deploy")), jobsOf("deploy").prod.needs], [["dev", "prod"], "dev"]);
    const node = jobsOf("pulumi").pulumi.steps.find((step) => step.with?.["node-version"]).with["node-version"];
    assert.ok(process.version.startsWith(`v${node}.`));
  });

  it("has a crash of the packaged program count as a defect, unless the team has added code", async () => {
    const { folder } = await written();
    const placeholders = JSON.stringify(join(ROOT, "dist/programs/platform/placeholders.js"));
    const defect = `require.cache[${placeholders}] = { loaded: true, exports: {} };`;
    const env = { NODE_OPTIONS: `--require ${writeTemporary("defect.cjs", defect)}` };
    assert.equal((await plan(folder, "dev", env)).status, 3);
    edit(folder, { "index.js": `null.name;\n${read(folder, "index.js")}` });
    assert.equal((await plan(folder, "dev")).status, 2);
  });

  it("creates the directory, and prints a cd that a shell can follow", () => {
    const cwd = temporaryFolder();
    const flags = Object.entries(LAB).flatMap(([name, value]) => [`--${name}`, value]);
    const { status, stdout } = azureSlurm(["init", "new/ada's lab", ...flags], { cwd });
    assert.equal(status, 0);
    assert.ok(stdout.includes(`\n  cd 'new/ada'\\''s lab'\n  git init `), stdout);
    assert.ok(existsSync(join(cwd, "new/ada's lab/Pulumi.yaml")));
  });

  for (const [options, message] of [
    [{ name: "My_Lab", location: "uswest2" }, /--name = "My_Lab".*lower-case.*--location.*Did you mean "westus2"/s],
    [{ name: `${LONGEST_NAME}2` }, /at most 27 characters: "-prod" is added/],
    [{ location: "atlantis" }, /not a known region.*then edit the stack files/],
    [{ admin: [ADMIN.id] }, /--admin = .*Put Group:/s],
    [{ admin: ["User:ada@example.org"] }, /has 1 error:\s+--admin = .*Entra object id/s],
    [{ admin: [`Team:${ADMIN.id}`] }, /--admin = "Team"/],
    [{ allowedIp: ["office"] }, /--allowed-ip = "office"/],
    [{ hubVnet: "hub", actionGroup: "on-call" }, /^(?=.*--hub-vnet = "hub")(?=.*--action-group = "on-call")/s],
    [{ source: "./absent.tgz" }, /There is no package at .*absent\.tgz/],
    [{ source: "not a spec" }, /npm cannot install from this/],
    [{ source: "git+https://ada:hunter2@example.org/a.git" }, /^(?!.*hunter2).*committed with its credentials/s],
  ] as const) {
    it(`refuses ${JSON.stringify(options)}`, () => assertRefused(options, message));
  }

  describe("in a directory that has files", () => {
    it("keeps a README and a .gitignore, and says what the latter lacks", async () => {
      const files = { "readme.rst": "Ours", ".gitignore": "# node_modules\n*.log", ".git/HEAD": "" };
      const { folder, output } = await written({}, files);
      for (const [name, content] of Object.entries(files)) assert.equal(read(folder, name), content);
      assert.ok(!existsSync(join(folder, "README.md")));
      assert.match(output, /Kept as you had them:\n {2}\.gitignore\n {2}readme\.rst\n.*does not list node_modules/s);
      assert.doesNotMatch(output, /git init/);
    });

    it("reads a .gitignore as git does, and names what it would keep from the workflows", async () => {
      const source = writeTemporary("a.tgz", "");
      const outputWith = async (text) => (await written({ source }, { ".gitignore": text })).output;
      assert.doesNotMatch(await outputWith("\uFEFFnode_modules/\r\n*.log\r\n"), /Your \.gitignore/);
      assert.match(await outputWith("node_modules/.cache"), /does not list node_modules/);
      assert.match(
        await outputWith("node_modules\n*.tgz\n*-lock.json"),
        /\.gitignore keeps vendor\/a\.tgz, package-lock\.json out of git/,
      );
    });

    it("reports what it wrote although the .gitignore cannot be read", async () =>
      assert.match((await written({}, { ".gitignore/a": "" })).output, /does not list node_modules/));

    it("reads a package.json with a byte order mark, and says what is wrong with one that is not JSON", async () => {
      const text = JSON.stringify({ dependencies: { "azure-slurm": LAB.source } });
      assert.match((await written({}, { "package.json": `\uFEFF${text}` })).output, /had them:\n {2}package\.json/);
      const folder = temporaryFolder({ "package.json": text.replace(/}$/, ",}") });
      await assertRefused({}, /package\.json.*line 1 has a trailing comma/s, folder);
    });

    it("keeps the package.json that installing this package has left", async () => {
      const source = "git+https://example.org/azure-slurm.git#v1";
      const files = { "package.json": JSON.stringify({ dependencies: { "azure-slurm": source } }) };
      for (const options of [{ source: undefined }, { source }]) {
        const { folder, output } = await written(options, files);
        assert.equal(read(folder, "package.json"), files["package.json"]);
        assert.doesNotMatch(output, /registry/);
      }
      await assertRefused({ source: "2.0.0" }, /another place than --source/, temporaryFolder(files));
    });

    it("names everything that is in the way, and writes nothing", async () => {
      const files = ["Pulumi.prod.yml", "Pulumi.yml", "index.js", ".github/workflows/deploy.yml", "package.json"];
      const folder = temporaryFolder(Object.fromEntries(files.map((file) => [file, "{}"])));
      symlinkSync("absent", join(folder, "policy.dev.json"));
      const all = [...files, "policy.dev.json"].map((file) => `(?=.*${file})`).join("");
      await assertRefused({}, new RegExp(`has 6 errors${all}`, "s"), folder);
    });

    it("takes back what it has written if a later file cannot be created", () =>
      assertRefused({}, /check\.yml.*nothing was written/s, temporaryFolder({ ".github": "a file" })));

    it("warns that GitHub does not run the workflows of a subdirectory", async () => {
      const output = await init(join(temporaryFolder({ ".git/HEAD": "" }), "clusters"), LAB);
      assert.match(output, /only the workflows at a repository's root/);
    });

    it("refuses a file as the directory", () =>
      assert.rejects(init(writeTemporary("file", ""), LAB), { message: /This is a file/ }));
  });

  describe("--source", () => {
    it("writes a version beside the peers, and warns that it may bring somebody else's package", async () => {
      const { folder, output } = await written({ source: "1.0.0" });
      const { dependencies } = JSON.parse(read(folder, "package.json"));
      assert.deepEqual(dependencies, { ...MANIFEST.peerDependencies, "azure-slurm": "1.0.0" });
      assert.match(output, /asks your npm registry.*somebody else's/);
    });

    it("takes the name of a folder for that folder, where npm would ask GitHub or the registry", async () => {
      const parent = temporaryFolder({ "azure-slurm/package.json": "{}", "src/clone/package.json": "{}" });
      const cwd = process.cwd();
      process.chdir(parent);
      try {
        await init("a", { ...LAB, source: "azure-slurm" });
        await init("b", { ...LAB, source: "src/clone" });
      } finally {
        process.chdir(cwd);
      }
      assert.deepEqual(
        ["a", "b"].map((team) => sourceIn(join(parent, team))),
        ["file:../azure-slurm", "file:../src/clone"],
      );
    });

    for (const [source, spec] of Object.entries({
      "git+ssh://git@example.org/hpc/azure-slurm.git#v1": "git+ssh://git@example.org/hpc/azure-slurm.git#v1",
      "azure-slurm@^0.2": "^0.2",
      "@hpc/azure-slurm@1.0.0": "npm:@hpc/azure-slurm@1.0.0",
    })) {
      it(`writes ${source} as package.json needs it`, async () =>
        assert.equal(sourceIn((await written({ source })).folder), spec));
    }

    it("copies a tarball into the repository, where the workflows find it", async () => {
      const tarball = relative(process.cwd(), writeTemporary("a b.tgz", "content"));
      for (const [source, files] of [[tarball], [`file:${tarball}`, { "vendor/a b.tgz": "content" }]] as const) {
        const { folder } = await written({ source }, files);
        assert.deepEqual([sourceIn(folder), read(folder, "vendor/a b.tgz")], ["file:vendor/a b.tgz", "content"]);
      }
      await assertRefused({ source: tarball }, /a b\.tgz.*in the way/s, temporaryFolder({ "vendor/a b.tgz": "other" }));
    });

    it("leaves a tarball that is in the repository where it is", async () => {
      const folder = temporaryFolder({ "a.tgz": "" });
      await init(folder, { ...LAB, source: join(folder, "a.tgz") });
      assert.deepEqual([sourceIn(folder), existsSync(join(folder, "vendor"))], ["file:a.tgz", false]);
    });

    it("leads to a clone from the repository, and says that the workflows cannot follow", async () => {
      const parent = temporaryFolder({ "clone/package.json": "{}" });
      mkdirSync(join(parent, "team"));
      const output = await init(join(parent, "team"), { ...LAB, source: join(parent, "clone") });
      assert.equal(sourceIn(join(parent, "team")), "file:../clone");
      assert.match(output, /the workflows cannot find it/);
    });
  });
});
