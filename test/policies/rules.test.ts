import fc from "fast-check";
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { evaluate } from "../../policies/engine/evaluate";
import { UNKNOWN } from "../../policies/engine/field";
import { Inventory } from "../../policies/engine/inventory";
import { manifestResource } from "../../policies/engine/resource";
import { allRules, PACKS } from "../../policies/packs";
import { SEEDED } from "../support/arbitraries";
import { ROOT } from "../support/files";
import { CASES } from "./cases";
import { FAILS, OPTION } from "./cases/case";
import { PASSWORD } from "./cases/credentials";
import { quickInventory, readersOfFields } from "./inventories";
import { edited, select, setAt, validStack } from "./valid-stack";

function findingsOf(rules, resources) {
  const manifests = resources.filter(({ asManifest }) => asManifest).map(({ inputs }) => manifestResource(inputs));
  return evaluate(rules, manifests.length > 0 ? new Inventory(manifests) : quickInventory(resources));
}

const lines = (findings) =>
  findings.map(({ rule, resource, path, message }) => `${rule.id} ${resource.name} ${path.join(".")}: ${message}`);

describe("the rules", () => {
  let valid;
  before(async () => (valid = await validStack()));

  for (const [pack, rules] of Object.entries(PACKS)) {
    describe(`of the ${pack} pack`, () => {
      it("each have a file named after their id in a subject's directory", () => {
        const paths = readdirSync(join(ROOT, "policies", pack, "rules"), { recursive: true, encoding: "utf8" });
        const files = paths
          .filter((path) => dirname(path) !== "." && basename(path) !== "index.ts")
          .map((path) => basename(path));
        const ids = rules.map(({ id }) => id).sort();
        assert.deepEqual(files.map((file) => basename(file, ".ts")).sort(), ids);
      });

      for (const rule of rules) {
        for (const [field, value, whenAbsent, setUp = {}] of CASES[rule.id] ?? []) {
          it(`${rule.id}: ${field}`, () => {
            const passing = edited(valid, setUp);
            const findingsWith = (fieldValue) => findingsOf([rule], edited(passing, { [field]: fieldValue }));
            assert.deepEqual(lines(findingsOf([rule], passing)), [], "before the change");
            const failing = findingsWith(value);
            assert.notDeepEqual(failing, [], "with the bad value");
            assert.ok(!lines(failing).join().includes(PASSWORD), "a finding contains a secret");
            if (whenAbsent === OPTION) return;
            assert.equal(findingsWith(undefined).length > 0, whenAbsent === FAILS, "with the field absent");
            assert.deepEqual(lines(findingsWith(UNKNOWN)), [], "with the field unknown");
          });
        }
      }
    });
  }

  it("each have an entry in the test cases", () => {
    assert.deepEqual(Object.keys(CASES).sort(), allRules.map(({ id }) => id).sort());
  });

  it("have ids that are unique across the packs, which share one config", () => {
    assert.equal(new Set(allRules.map(({ id }) => id)).size, allRules.length);
  });

  it("have no mandatory finding in the valid stack", () => {
    assert.deepEqual(lines(findingsOf(allRules, valid).filter(({ level }) => level === "mandatory")), []);
  });

  it("have no mandatory finding in a single manifest, whose related objects may be outside the input", () => {
    const alone = valid
      .flatMap(({ inputs }) => manifestResource(inputs) ?? [])
      .flatMap((resource) => evaluate(allRules, new Inventory([resource])));
    assert.deepEqual(lines(alone.filter(({ level }) => level === "mandatory")), []);
  });

  for (const [groups, ownGroup, otherGroup] of [
    ["named", "rg-one", "rg-other"],
    ["unknown", UNKNOWN, UNKNOWN],
  ]) {
    it(`distinguish two virtual networks with the same name, in ${groups} resource groups`, () => {
      const subnet = select(valid, "Subnet:nodes");
      const network = (copy, resourceGroupName, range) =>
        [select(valid, "VirtualNetwork"), subnet].map((resource) => ({
          ...resource,
          urn: `${resource.urn}-${copy}`,
          dependencies: [],
          inputs: {
            ...resource.inputs,
            resourceGroupName,
            ...(resource === subnet ? { addressPrefix: range } : { addressSpace: { addressPrefixes: [range] } }),
          },
        }));
      const both = [...network("one", ownGroup, "10.1.0.0/24"), ...network("other", otherGroup, "10.2.0.0/24")];
      const subnetRules = allRules.filter(({ id }) => id.startsWith("subnet-"));
      assert.deepEqual(lines(findingsOf(subnetRules, both)), []);
    });
  }

  it("look up a subnet id in the resource group that the id names", () => {
    const subnet = select(valid, "Subnet:endpoints");
    const twin = (resourceGroupName) => ({
      ...subnet,
      urn: `${subnet.urn}-twin`,
      inputs: { ...subnet.inputs, resourceGroupName, privateEndpointNetworkPolicies: "Disabled" },
    });
    const filtered = allRules.filter(({ id }) => id === "private-endpoint-filtered");
    assert.deepEqual(lines(findingsOf(filtered, [twin("rg-other"), ...valid])), []);
    const others = valid.filter((resource) => resource !== subnet);
    assert.notDeepEqual(findingsOf(filtered, [twin(subnet.inputs.resourceGroupName), ...others]), []);
  });

  for (const [id, field, value, place] of [
    ["netapp-subnet", "Subnet:netapp delegations", [], "virtualNetworkName"],
    ["lustre-subnet", "Subnet:lustre addressPrefix", "10.150.160.0/28", "virtualNetworkName"],
    ["aks-version-skew", "AgentPool:gpu orchestratorVersion", "1.37", "resourceGroupName"],
    ["bastion-security-rules", "NetworkSecurityGroup:bastion securityRules", [], "resourceGroupName"],
    ["inline-children", "VirtualNetwork subnets", [], "resourceGroupName"],
    ["private-dns-zone", "PrivateDnsZoneGroup:storage privateDnsZoneConfigs", [], "resourceGroupName"],
  ]) {
    it(`${id}: does not match resources by name when they differ in ${place}`, () => {
      const rules = allRules.filter((rule) => rule.id === id);
      const invalid = edited(valid, { [field]: value });
      const [selector] = field.split(" ");
      assert.notDeepEqual(findingsOf(rules, invalid), []);
      assert.deepEqual(lines(findingsOf(rules, edited(invalid, { [`${selector} ${place}`]: "other" }))), []);
    });
  }

  describe("with any one field replaced", () => {
    const pathsIn = (value) =>
      typeof value === "object"
        ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])])
        : [];
    const fields = () =>
      fc.constantFrom(...valid.flatMap((resource) => pathsIn(resource.inputs).map((path) => [resource, path])));
    const stackRules = allRules.filter((rule) => "checkAmong" in rule);
    const resourceRules = allRules.filter((rule) => "check" in rule);
    let readersOf;
    before(() => (readersOf = readersOfFields(stackRules, valid)));

    /** It leaves out the stack-level rules that never read the field, which find what they do in the valid stack. */
    const findingsAfter = ([original, path], value) => {
      const copy = structuredClone(original);
      setAt(copy.inputs, path, value);
      const stack = valid.map((resource) => (resource === original ? copy : resource));
      return [...findingsOf(resourceRules, [copy]), ...findingsOf(readersOf(original, path), stack)];
    };

    it("by a value of any shape, do not crash", () => {
      const assertReadable = (findings) => {
        for (const { message } of findings) assert.doesNotMatch(message, /undefined|NaN|\[object/);
      };
      assertReadable(findingsOf(stackRules, valid));
      const property = fc.property(fields(), fc.jsonValue({ maxDepth: 2 }), (field, value) =>
        assertReadable(findingsAfter(field, value)),
      );
      fc.assert(property, { ...SEEDED, numRuns: 600 });
    });

    it("by an unknown value, find nothing new", () => {
      const known = lines(findingsOf(allRules, valid));
      const property = fc.property(fields(), (field) => {
        assert.deepEqual(
          lines(findingsAfter(field, UNKNOWN)).filter((line) => !known.includes(line)),
          [],
        );
      });
      fc.assert(property, { ...SEEDED, numRuns: 600 });
    });
  });
});
