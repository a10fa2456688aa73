import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as library from "../../components";
import { WARNINGS } from "../../components/catalog/warnings";
import { PLATFORM_SCHEMA } from "../../components/platform/read-settings";
import { sortedUnique } from "../../components/util/collections";
import { resolve } from "../../components/validation/schema";
import { PACKS } from "../../policies/packs";
import { urnWithinStack } from "../../programs/offline/values";
import { azureSlurm } from "../support/cli";
import { ROOT, temporaryProject } from "../support/files";
import { edit } from "../support/git";
import { azureSlurmInProcess, planInProcess } from "../support/in-process";
import { EVERYTHING, stackText } from "../support/stacks";
import { brokenStatements, describeApi } from "./api";
import { compileErrors } from "./compiler";
import { describeSchema, packageSchema } from "./package-schema";

const ENTRIES = {
  "azure-slurm": join(ROOT, "components/index.ts"),
  "azure-slurm/policies": join(ROOT, "policies/index.ts"),
};

/**
 * Checks today's lines against a file of released ones. `findBroken` returns the released lines that no longer hold:
 * by default, those that today's lines lack. `npm run pin` adds new lines to the file, and never removes one.
 */
function assertKept(name, lines, findBroken = (released) => without(released, lines)) {
  const file = join(__dirname, `${name}.txt`);
  const read = () => readFileSync(file, "utf8").split("\n").filter(Boolean);
  if (process.env.PIN) writeFileSync(file, `${sortedUnique([...read(), ...lines]).join("\n")}\n`);
  assert.deepEqual(findBroken(read()), [], "Users rely on these.");
  assert.deepEqual(without(lines, read()), [], "These are new. Run `npm run pin`.");
}

function without(lines, others) {
  const excluded = new Set(others);
  return lines.filter((line) => !excluded.has(line));
}

function keysOf(reference, path) {
  const {
    type = "any",
    enum: choices = [],
    items,
    properties = {},
    additionalProperties,
  } = resolve(reference, PLATFORM_SCHEMA);
  return [
    ...[type, ...choices].map((meaning) => `${path}: ${meaning}`),
    ...(items ? keysOf(items, `${path}[]`) : []),
    ...(typeof additionalProperties === "object" ? keysOf(additionalProperties, `${path}.*`) : []),
    ...Object.entries(properties).flatMap(([key, field]) => keysOf(field, `${path}.${key}`)),
  ];
}

const planOf = async (stack) =>
  stack === "everything"
    ? await planInProcess(stackText({ ...EVERYTHING, sssd: { config: { secure: "v1:" } } }))
    : JSON.parse((await azureSlurmInProcess(["plan", "--stack", stack, "--format", "json"])).stdout);

describe("what has been released", () => {
  it("still compiles every use of the library's exports, arguments and outputs", () => {
    assertKept("library", describeApi(ENTRIES), (released) => brokenStatements(ENTRIES, released));
  });

  it("keeps every token and property of the package schema, which programs in other languages use", async () => {
    assertKept("schema", describeSchema(await packageSchema(ROOT, library)));
  });

  it("still compiles and runs a program that was written against the first release", async () => {
    // In this repository, tsconfig.json would lead the program to the rules' sources, and not to what is shipped.
    const directory = join(temporaryProject(), "program");
    cpSync(join(__dirname, "program"), directory, { recursive: true });
    edit(directory, { "node_modules/azure-slurm": { link: ROOT } });
    assert.deepEqual(compileErrors(ENTRIES, readFileSync(join(directory, "index.ts"), "utf8")), []);
    const { errors, outputs } = JSON.parse(
      (await azureSlurmInProcess(["plan", "--cwd", directory, "--format", "json"])).stdout,
    );
    assert.deepEqual(errors, []);
    assert.match(outputs.fstab, /\/tools \/opt\/tools nfs /);
    assert.match(outputs.loginShellCommand, /--namespace physics login-0/);
    assert.deepEqual(outputs.rejected, ["addressSpace"]);
    assert.deepEqual(outputs.policies, ["crd-owner"]);
  });

  it("keeps every key of a stack file", () => assertKept("config", keysOf(PLATFORM_SCHEMA, "config")));

  it("keeps every rule in its pack, every warning and flag, and every output of the stack", async () => {
    const flagsOf = (command) => azureSlurm([command, "--help"]).stdout.match(/(?<=^ {2})--[\w-]+/gm);
    assertKept("names", [
      ...Object.entries(PACKS).flatMap(([pack, rules]) => rules.map(({ id }) => `rule ${pack}/${id}`)),
      ...Object.keys(WARNINGS).map((id) => `warning ${id}`),
      ...["init", "plan", "lint", "preflight", "status"].flatMap((command) =>
        flagsOf(command).map((flag) => `flag ${command} ${flag}`),
      ),
      ...Object.keys((await planOf("everything")).outputs).map((name) => `output ${name}`),
    ]);
  });

  for (const stack of ["dev", "staging", "prod", "everything"]) {
    it(`keeps every URN of ${stack}, at least as an alias`, async () => {
      const { resources } = await planOf(stack);
      const aliases = resources.flatMap(({ aliases }) => aliases.map(urnWithinStack));
      const urns = resources.map(({ urn }) => urnWithinStack(urn));
      assertKept(`urns-${stack}`, urns, (released) => without(released, [...urns, ...aliases]));
    });
  }

  it("reads a saved plan of format 1, and would only isolate that cluster's users and restart their pods", async () => {
    const saved = join(__dirname, "plan-format-1.json");
    const { errors, changes } = JSON.parse(
      (await azureSlurmInProcess(["plan", "--stack", "dev", "--against", saved, "--format", "json"])).stdout,
    );
    const summaries = changes
      // Replacing a Job only runs it again.
      .filter(
        ({ impact, action, urn }) => impact !== "safe" || (/replace|delete/.test(action) && !urn.includes(":Job::")),
      )
      .map(({ impact, action, urn, reason }) => `${impact} ${action} ${urn.split("::").pop()}: ${reason}`);
    assert.deepEqual(errors, []);
    assert.deepEqual(sortedUnique(summaries), [
      "interrupts create platform-slurm-users: The pods that the policy selects lose connections that they may make or accept today.",
      "interrupts update platform-slurm-cpu: Every worker of the node set restarts, which ends its jobs.",
      "interrupts update platform-slurm: The login nodes restart, which ends every session and interactive job.",
    ]);
  });
});
