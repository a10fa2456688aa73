import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { parse } from "yaml";
import { readSettings } from "../components/platform/read-settings";
import { mapKeys } from "../components/util/collections";
import { readPolicyConfig } from "../programs/cli/policy/config";
import { ROOT, temporaryFolder, writeTemporary } from "./support/files";
import { azureSlurmInProcess } from "./support/in-process";
import { anchorsOf, codeBlocksIn, linksIn, read } from "./support/manual";
import { LARGE, PUBLIC_KEY, SMALL } from "./support/stacks";
import { createProgram } from "./support/typescript";

const PAGES = [
  "README.md",
  "CONTRIBUTING.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

/** The code blocks in a language. Those in SQL run in the integration tests. */
function examples(language) {
  const found = PAGES.flatMap((page) =>
    codeBlocksIn(page, language).map(({ content, map }) => ({ place: `${page}:${map[0] + 1}`, content })),
  );
  assert.ok(found.length > 0);
  return found;
}

/** The keys of a stack file, as the platform's arguments. */
function argumentsIn(content) {
  const { config } = parse(content.replaceAll("ssh-ed25519 AAAA...", PUBLIC_KEY));
  return mapKeys(config, (key) => key.split(":").at(-1));
}

describe("the manual", () => {
  it("has no broken link", () => {
    const isBroken = ({ target, anchor }) =>
      !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    assert.deepEqual(PAGES.flatMap(linksIn).filter(isBroken), []);
  });

  it("lists every page in the README", () => {
    const listed = linksIn("README.md").map(({ target }) => target);
    assert.deepEqual(
      PAGES.slice(1).filter((page) => !listed.includes(page)),
      [],
    );
  });

  it("starts the configuration page with settings that are complete, and of which none can be left out", () => {
    const smallest = examples("yaml").find(({ place }) => place.startsWith("docs/reference/configuration.md"));
    const args = argumentsIn(smallest.content);
    assert.deepEqual(readSettings(args).errors, []);
    for (const key of Object.keys(args))
      assert.deepEqual(readSettings({ ...args, [key]: undefined }).errors[0]?.path, [key]);
  });

  for (const { place, content } of examples("yaml")) {
    it(`has valid settings at ${place}`, () => {
      const users = examples("csv")[0].content.replaceAll("ssh-ed25519 AAAA...", PUBLIC_KEY);
      const folder = temporaryFolder({ "users.csv": users });
      const base = { ...SMALL, nodeSets: { ...SMALL.nodeSets, gpu: { ...LARGE.nodeSets.gpu, osDiskGiB: 1024 } } };
      const kubernetes = { ...SMALL.kubernetes, servicePool: { vmSize: "Standard_D32ds_v5", nodes: 3 } };
      assert.deepEqual(readSettings({ ...base, kubernetes, ...argumentsIn(content) }, folder).errors, []);
    });
  }

  for (const { place, content } of examples("json")) {
    it(`has a valid policy config at ${place}`, () => {
      assert.deepEqual(readPolicyConfig(writeTemporary("policy.json", content)), JSON.parse(content));
    });
  }

  it("names only scripts, flags, keys and outputs that exist in its commands", () => {
    const commands = examples("sh")
      .map(({ content }) => content)
      .join("");
    const released = read("test/released/names.txt") + read("test/released/config.txt");
    const named = (pattern) => commands.match(pattern) ?? assert.fail(`Nothing matches ${pattern}.`);
    const missing = [
      ...named(/(?<=npm run )[\w:]+/g).filter((script) => !JSON.parse(read("package.json")).scripts[script]),
      ...named(/(?<=plan .*)--\w[\w-]+/g).filter((flag) => !released.includes(`flag plan ${flag}\n`)),
      ...named(/(?<=stack output )\w+/g).filter((output) => !released.includes(`output ${output}\n`)),
      ...named(/(?<=config set (--\w+ )+)\w[\w.]+/g).filter((key) => !released.includes(`config.${key}:`)),
    ];
    assert.deepEqual(missing, []);
  });

  const programs = examples("ts").map(({ place, content }) => {
    const cwd = temporaryFolder({ "Pulumi.yaml": "name: example\nruntime: nodejs\n", "index.ts": content });
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(ROOT, join(cwd, "node_modules/azure-slurm"));
    return { place, cwd, file: join(cwd, "index.ts") };
  });

  it("has programs that compile", () => {
    const flags = ["--strict", "--noEmit", "--skipLibCheck", "--module", "node16"];
    const files = programs.map(({ file }) => file);
    // A user's project need not have this repository's packages of global types.
    const program = createProgram(files, { ...ts.parseCommandLine(flags).options, types: [] });
    const errors = ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), ts.createCompilerHost({}));
    const legend = programs.map(({ place, file }) => `${file} is ${place}`);
    assert.equal(errors, "", [errors, ...legend].join("\n"));
  });

  for (const { place, cwd } of programs) {
    it(`has a program at ${place} that plans without a mandatory finding`, async () => {
      const { status, stdout, stderr } = await azureSlurmInProcess(["plan"], { cwd });
      assert.equal(status, 0, stdout + stderr);
    });
  }
});
