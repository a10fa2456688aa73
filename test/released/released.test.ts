import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PLATFORM_SCHEMA } from "../../components/platform/read-settings";
import { sortedUnique } from "../../components/util/collections";
import { resolve } from "../../components/validation/schema";
import { PACKS } from "../../policies/packs";
import { urnWithinStack } from "../../programs/offline/values";
import { azureSlurm, planJson } from "../support/cli";
import { EVERYTHING, stackText } from "../support/stacks";
import { describeApi } from "./api";

/** Holds today's lines to a file of released ones. `npm run pin` adds the new, and never takes one away. */
function assertKept(name, lines, stillReached = []) {
  const file = join(__dirname, `${name}.txt`);
  const read = () => readFileSync(file, "utf8").split("\n").filter(Boolean);
  if (process.env.PIN) writeFileSync(file, `${sortedUnique([...read(), ...lines]).join("\n")}\n`);
  const [released, today] = [new Set(read()), new Set([...lines, ...stillReached])];
  assert.deepEqual(
    [...released].filter((line) => !today.has(line)),
    [],
    "Users rely on these.",
  );
  assert.deepEqual(
    lines.filter((line) => !released.has(line)),
    [],
    "These are new. Run `npm run pin`.",
  );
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

const planOf = (stack) =>
  stack === "everything"
    ? planJson(stackText({ ...EVERYTHING, sssd: { config: { secure: "v1:" } } }))
    : JSON.parse(azureSlurm(["plan", "--stack", stack, "--format", "json"]).stdout);

describe("what has been released", () => {
  it("keeps every export, argument and output of the library", () => assertKept("library", describeApi()));

  it("keeps every key of a stack file", () => assertKept("config", keysOf(PLATFORM_SCHEMA, "config")));

  it("keeps every rule in its pack, every flag, and every output of the stack", () => {
    const flagsOf = (command) => azureSlurm([command, "--help"]).stdout.match(/(?<=^ {2})--[\w-]+/gm);
    assertKept("names", [
      ...Object.entries(PACKS).flatMap(([pack, rules]) => rules.map(({ id }) => `rule ${pack}/${id}`)),
      ...["plan", "lint"].flatMap((command) => flagsOf(command).map((flag) => `flag ${command} ${flag}`)),
      ...Object.keys(planOf("everything").outputs).map((name) => `output ${name}`),
    ]);
  });

  for (const stack of ["dev", "staging", "prod", "everything"]) {
    it(`keeps every URN of ${stack}, if only as an alias`, () => {
      const { resources } = planOf(stack);
      const aliases = resources.flatMap(({ aliases }) => aliases.map(urnWithinStack));
      assertKept(
        `urns-${stack}`,
        resources.map(({ urn }) => urnWithinStack(urn)),
        aliases,
      );
    });
  }

  it("opens a saved plan of format 1, and would do no more to its cluster than restart login and the workers", () => {
    const saved = join(__dirname, "plan-format-1.json");
    const { errors, changes } = JSON.parse(
      azureSlurm(["plan", "--stack", "dev", "--against", saved, "--format", "json"]).stdout,
    );
    const summaries = changes
      // Replacing a Job only runs it again.
      .filter(
        ({ impact, action, urn }) => impact !== "safe" || (/replace|delete/.test(action) && !urn.includes(":Job::")),
      )
      .map(({ impact, action, urn, reason }) => `${impact} ${action} ${urn.split("::").pop()}: ${reason}`);
    assert.deepEqual(errors, []);
    assert.deepEqual(sortedUnique(summaries), [
      "interrupts update platform-slurm-cpu: Every worker of the node set restarts, which ends its jobs.",
      "interrupts update platform-slurm: The login nodes restart, which ends every session and interactive job.",
    ]);
  });
});
