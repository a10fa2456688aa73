import assert from "node:assert/strict";
import { evaluate } from "../../policies/engine/evaluate";
import { Field } from "../../policies/engine/field";
import { Inventory } from "../../policies/engine/inventory";
import { manifestResource } from "../../policies/engine/resource";
import type { StackRule } from "../../policies/engine/rule";
import { allRules } from "../../policies/packs";
import { inventoryOf } from "../../programs/offline/inventory";
import { validStack } from "./valid-stack";

/** A copy of a stack in which these names, wherever they stand as a whole word, have a suffix. */
function renamed(stack, names, suffix) {
  const alternatives = [...new Set(names)].filter((name) => /^[\w-]+$/.test(name ?? "")).join("|");
  const pattern = new RegExp(`(?<=["/.])(${alternatives})(?=["/.])(?!":)`, "g");
  const text = JSON.stringify(stack).replaceAll("urn:pulumi:", `urn:pulumi:${suffix}`);
  return JSON.parse(text.replace(pattern, `$1${suffix}`));
}

const namespacesAndGroups = (stack) =>
  stack.flatMap(({ inputs }) => [inputs.metadata?.namespace, inputs.resourceGroupName]);
const objectNames = (stack) =>
  stack.filter(({ inputs }) => inputs.kind !== "Namespace").map(({ inputs }) => inputs.metadata?.name);
const asStack = (resources) => inventoryOf({ resources });
const asManifests = (resources) => new Inventory(resources.flatMap(({ inputs }) => manifestResource(inputs) ?? []));

const LAYOUTS = {
  "stacks side by side, each in its own namespaces and resource groups": [namespacesAndGroups, asStack],
  "manifests with the same names in many namespaces": [namespacesAndGroups, asManifests],
  "manifests with many names in the same namespaces": [objectNames, asManifests],
};

/** Counts each read of a resource or a field, and each item of a list that the inventory copies. */
function stepsOf(rule, { resources, prerequisites }) {
  let steps = 0;
  const counting = { get: (resource, key) => (steps++, resource[key]) };
  const inventory = new Inventory(
    resources.map((resource) => new Proxy(resource, counting)),
    prerequisites,
  );
  // Building the inventory is not the rule's work.
  steps = 0;
  const { member } = Field.prototype;
  Field.prototype.member = function (key) {
    steps++;
    return member.call(this, key);
  };
  for (const lookup of ["all", "beside", "before", "after", "dependentsOf"]) {
    const original = inventory[lookup].bind(inventory);
    inventory[lookup] = (...args) => {
      const found = original(...args);
      steps += found.length;
      return found;
    };
  }
  try {
    evaluate([rule], inventory);
  } finally {
    Field.prototype.member = member;
  }
  return steps;
}

/** The steps that the last copies add beyond those that the ones before them added. It is 0 for a linear rule. */
function accelerationOf(rule, inventories) {
  const [small, medium, large] = inventories.map((inventory) => stepsOf(rule, inventory));
  return large - medium - (medium - small);
}

describe("the cost of each stack-level rule", () => {
  let valid;
  before(async () => (valid = await validStack()));
  const copies = (namesOf) => {
    const all = [..."abcd"].map((letter) => renamed(valid, namesOf(valid), letter));
    return [2, 3, 4].map((count) => all.slice(0, count).flat());
  };

  for (const [layout, [namesOf, read]] of Object.entries(LAYOUTS)) {
    it(`grows linearly with ${layout}`, () => {
      const inventories = copies(namesOf).map(read);
      const quadratic = allRules.filter((rule) => "checkAmong" in rule && accelerationOf(rule, inventories) > 0);
      assert.deepEqual(
        quadratic.map(({ id }) => id),
        [],
      );
    });
  }

  it("is seen to grow faster when a rule reads a whole kind for each resource", () => {
    const scanning: StackRule = {
      ...allRules[0],
      kinds: ["k8s.mariadb.com/MariaDB"],
      checkAmong: (_, inventory) => inventory.all("core/Secret").flatMap(() => []),
    };
    delete scanning["check"];
    assert.ok(accelerationOf(scanning, copies(namespacesAndGroups).map(asManifests)) > 0);
  });
});
