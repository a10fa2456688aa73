import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, temporaryFolder } from "../../support/files";
import { describeTeamRepository } from "./team-repository";
import { openStack } from "../rig/engine";
import { findingsOfEngine } from "../rig/findings";
import { run, succeed } from "../rig/processes";
import { copySource } from "../rig/source";

const { peerDependencies, devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const LOCKED = JSON.parse(readFileSync(join(ROOT, "package-lock.json"), "utf8")).packages;

/** A team's own dependencies, at the versions that we test with. */
const THEIRS = Object.keys(peerDependencies).map((name) => `${name}@${LOCKED[`node_modules/${name}`].version}`);

/** Without a TypeScript of the project's own, Pulumi compiles a pack with the 3.8 that it brings. */
const COMPILERS = { "a tarball": [`typescript@${devDependencies.typescript}`], "a git URL": [] };

const SOURCES = {
  "a tarball": async () => {
    const folder = temporaryFolder();
    // The tests have built it, and another build would take it from under them.
    const { stdout } = await succeed("npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", folder], ROOT);
    return join(folder, JSON.parse(stdout)[0].filename);
  },
  "a git URL": async () => `git+file://${await copySource()}`,
};

const OPEN_SERVICE =
  "{ apiVersion: v1, kind: Service, metadata: { name: db }, spec: { type: LoadBalancer, ports: [{ port: 3306 }] } }";

for (const [source, prepare] of Object.entries(SOURCES)) {
  describe(`the package, installed from ${source}`, () => {
    const project = temporaryFolder({ "package.json": `{ "private": true }`, "service.yaml": OPEN_SERVICE });
    const [installed, bin] = ["azure-slurm", ".bin"].map((name) => join(project, "node_modules", name));
    const command = async (...args) => {
      const { status, stdout } = await run(join(bin, "azure-slurm"), [...args, "--format", "json"], { cwd: project });
      return { status, ...JSON.parse(stdout) };
    };

    let spec;

    before(async () => {
      spec = await prepare();
      await succeed(
        "npm",
        ["install", "--prefer-offline", "--no-audit", "--no-fund", spec, ...THEIRS, ...COMPILERS[source]],
        project,
      );
      cpSync(join(installed, "programs/examples"), project, { recursive: true });
    });

    it("has types, by which the examples compile and a wrong argument does not", async () => {
      writeFileSync(
        join(project, "wrong.ts"),
        `import { Kruise } from "azure-slurm"; new Kruise("k", { repository: 1 });`,
      );
      const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "node16" };
      writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions }));
      const { stdout } = await run(join(ROOT, "node_modules/.bin/tsc"), [], { cwd: project });
      assert.match(
        stdout,
        /^wrong\.ts\(\d+,\d+\): error TS2322: Type 'number' is not assignable to type 'string'\.\n$/,
      );
    });

    it("plans its own program and the team's, and lints", async () => {
      assert.equal((await command("plan", "--stack", "prod")).status, 2);
      const own = await command("plan", "--cwd", installed, "--stack", "prod");
      assert.deepEqual([own.status, own.summary.databases.length], [0, 2]);
      assert.match((await command("plan", "--cwd", "nfs-for-vms")).outputs.fstab, / \/opt\/tools nfs /);
      assert.equal((await command("lint", "service.yaml")).status, 1);
    });

    it("runs the example pack in plan, and its unit tests", async () => {
      const { status, findings } = await command("plan", "--cwd", "nfs-for-vms", "--policy-pack", "../team-pack");
      assert.deepEqual([status, findings[0].rule], [1, "cost-centre-tag"]);
      const { stdout } = await succeed(join(bin, "tsx"), ["--test", "rules.test.ts"], join(project, "team-pack"));
      assert.match(stdout, /pass 2/);
    });

    it("has a pack of all its rules that runs by path, beside one with the team's own rule", async () => {
      const stack = await openStack("dev", {}, join(project, "nfs-for-vms"));
      const packs = [join(installed, "policies/all"), join(project, "team-pack")];
      const { findings, output } = await findingsOfEngine(
        stack,
        "preview",
        ...packs.flatMap((pack) => ["--policy-pack", pack]),
      );
      const mandatory = findings.filter((line) => line.startsWith("mandatory")).map((line) => line.split(" ")[1]);
      assert.deepEqual(mandatory, ["cost-centre-tag"], output);
      assert.match(output, /azure-slurm@v/);
      assert.ok(
        findings.some((line) => line.startsWith("advisory nfs-encrypted")),
        output,
      );
    });

    if (source === "a tarball") describeTeamRepository(join(project, "node_modules"), () => spec);
  });
}
