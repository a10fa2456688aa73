import { unknownCheckingProxy } from "@pulumi/policy";
import assert from "node:assert/strict";
import { mock } from "node:test";
import { mapValues } from "../../components/util/collections";
import { allRules, asPolicies } from "../../policies";
import { evaluate } from "../../policies/engine/evaluate";
import { UNKNOWN } from "../../policies/engine/field";
import { inventoryOf } from "../../programs/offline/inventory";
import { CASES } from "./cases";
import { FAILS } from "./cases/case";
import { quickInventory } from "./inventories";
import { edited, select, validStack } from "./valid-stack";

const waiver = (changes = {}) => ({
  resource: "platform-accounting",
  reason: "Dropped on purpose.",
  expires: "2999-01-01",
  ...changes,
});

/** Calls a policy as the SDK does. Its stack pass gets no properties, as on a first preview. */
function runPolicy(rule, resources, config = {}, disabled = []) {
  const policy = asPolicies([...disabled, rule]).at(-1);
  const reports = [];
  const report = (message, urn) => reports.push(`${urn} ${message}`);
  const getConfig = () => config;
  for (const { urn, type, name, inputs, protect, ignoreChanges } of resources) {
    const props = unknownCheckingProxy({ unknownFirst: UNKNOWN, ...inputs });
    policy.validateResource({ urn, type, name, props, opts: { protect, ignoreChanges }, getConfig }, report);
  }
  policy.validateStack?.({ resources: resources.map(inStackPass), getConfig }, report);
  return reports.sort();
}

function inStackPass({ urn, parent, dependencies, inputDependencies }) {
  const linksTo = (urns) => urns.map((other) => ({ urn: other }));
  return {
    urn,
    props: {},
    parent: parent && { urn: parent },
    dependencies: linksTo(dependencies),
    propertyDependencies: mapValues(inputDependencies, linksTo),
  };
}

describe("the policy engine", () => {
  let compliant, broken;
  const cleanup = allRules.find(({ id }) => id === "sql-cleanup-policy");
  const evaluateWith = (config) => evaluate([cleanup], inventoryOf({ resources: broken }), config);
  before(async () => {
    compliant = await validStack();
    broken = edited(compliant, { "Database spec.cleanupPolicy": undefined });
  });

  it("reports the same to Pulumi as to a plan, for every rule, despite an unknown field and no outputs", () => {
    for (const rule of allRules.filter(({ id }) => id !== "secret-in-file" && CASES[id].length > 0)) {
      const [[field, value, , setUp]] = CASES[rule.id];
      const resources = edited(edited(compliant, setUp ?? {}), { [field]: value }).sort((a, b) =>
        a.urn < b.urn ? -1 : 1,
      );
      const planned = evaluate([rule], quickInventory(resources)).map(
        ({ resource, path, message }) => `${resource.id} ${path.length > 0 ? `${path.join(".")}: ` : ""}${message}`,
      );
      assert.ok(planned.length > 0);
      assert.deepEqual(runPolicy(rule, resources), planned.sort(), rule.id);
    }
  });

  it("shows a stack rule every resource, whichever others are disabled", () => {
    const rule = allRules.find(({ id }) => id === "role-principal-type");
    const resources = edited(compliant, { "RoleAssignment:aks-network principalType": "User" });
    assert.equal(
      runPolicy(
        rule,
        resources,
        {},
        allRules.filter((other) => other !== rule),
      ).length,
      1,
    );
  });

  it("has remedies that satisfy their rules, for an invalid and an absent value", () => {
    for (const rule of allRules.filter(({ remediable }) => remediable)) {
      const [[field, value, whenAbsent, setUp]] = CASES[rule.id];
      for (const given of whenAbsent === FAILS ? [value, undefined] : [value]) {
        const resources = edited(edited(compliant, setUp ?? {}), { [field]: given });
        const { inputs, ...identity } = select(resources, field.split(" ")[0]);
        const remediated = asPolicies([rule])[0].remediateResource({
          ...identity,
          props: inputs,
          opts: {},
          getConfig: () => ({}),
        });
        assert.equal(remediated, inputs, rule.id);
        assert.deepEqual(evaluate([rule], quickInventory(resources)), [], rule.id);
      }
    }
  });

  it("takes a rule's level from its own entry, then from `all`, then from the rule", () => {
    const configs = [
      {},
      { all: "advisory" },
      { all: "disabled", [cleanup.id]: { enforcementLevel: "advisory" } },
      { [cleanup.id]: "disabled" },
      { all: "remediate" },
    ];
    assert.deepEqual(
      configs.map((config) => evaluateWith(config)[0]?.level),
      ["mandatory", "advisory", "advisory", undefined, undefined],
    );
  });

  it("applies a waiver to the resource that it names, by name or URN, until it expires", () => {
    const outcomes = [
      {},
      { resource: select(compliant, "Database").urn },
      { resource: "platform" },
      { expires: "2020-01-01" },
    ].map((changes) => {
      const config = { waivers: [waiver(changes)] };
      const [{ waiver: applied, message }] = evaluateWith({ [cleanup.id]: config });
      assert.equal(runPolicy(cleanup, broken, config).length, applied ? 0 : 1);
      return applied ? "waived" : message.replace(/.*Database's spec\./, "reported");
    });
    assert.deepEqual(outcomes, ["waived", "waived", "reported", "reported Its waiver expired on 2020-01-01."]);
  });

  it("applies a waiver until the last moment of its last day, in UTC", () => {
    const config = { waivers: [waiver({ expires: "2030-06-15" })] };
    const isWaivedAt = (time) => {
      mock.timers.enable({ apis: ["Date"], now: Date.parse(time) });
      try {
        return [
          evaluateWith({ [cleanup.id]: config })[0].waiver !== undefined,
          runPolicy(cleanup, broken, config).length === 0,
        ];
      } finally {
        mock.timers.reset();
      }
    };
    assert.deepEqual(isWaivedAt("2030-06-15T23:59:59.999Z"), [true, true]);
    assert.deepEqual(isWaivedAt("2030-06-16T00:00:00.000Z"), [false, false]);
  });
});
