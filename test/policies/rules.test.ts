import fc from "fast-check";
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { evaluate } from "../../policies/engine/evaluate";
import { UNKNOWN } from "../../policies/engine/field";
import { Inventory } from "../../policies/engine/inventory";
import { manifestResource } from "../../policies/engine/resource";
import { allRules, PACKS } from "../../policies/packs";
import { inventoryOf } from "../../programs/offline/inventory";
import { SEEDED } from "../support/arbitraries";
import { ROOT } from "../support/files";
import { FAILS, OPTION } from "./cases/case";
import { reliabilityCases } from "./cases/reliability";
import { PASSWORD, securityCases } from "./cases/security";
import { storageCases } from "./cases/storage";
import { edited, select, setAt, soundStack } from "./sound-stack";

const CASES = { storage: storageCases, security: securityCases, reliability: reliabilityCases };

function judge(rules, resources) {
  const manifests = resources.filter(({ asManifest }) => asManifest).map(({ inputs }) => manifestResource(inputs));
  return evaluate(rules, manifests.length > 0 ? new Inventory(manifests) : inventoryOf({ resources }));
}

const lines = (judgements) =>
  judgements.map(({ rule, resource, path, message }) => `${rule.id} ${resource.name} ${path.join(".")}: ${message}`);

describe("the rules", () => {
  let sound;
  before(async () => (sound = await soundStack()));

  for (const [pack, rules] of Object.entries(PACKS)) {
    describe(`of the ${pack} pack`, () => {
      it("are each in a file of their name in a subject's folder, in the pack, and among the cases", () => {
        const paths = readdirSync(join(ROOT, "policies", pack, "rules"), { recursive: true, encoding: "utf8" });
        const files = paths
          .filter((path) => dirname(path) !== "." && basename(path) !== "index.ts")
          .map((path) => basename(path));
        const ids = rules.map(({ id }) => id).sort();
        assert.deepEqual(
          [files.map((file) => file.replace(".ts", "")).sort(), Object.keys(CASES[pack]).sort()],
          [ids, ids],
        );
      });

      for (const rule of rules) {
        for (const [field, value, whenAbsent, setUp = {}] of CASES[pack][rule.id] ?? []) {
          it(`${rule.id}: ${field}`, () => {
            const passing = edited(sound, setUp);
            const findings = (fieldValue) => judge([rule], edited(passing, { [field]: fieldValue }));
            assert.deepEqual(lines(judge([rule], passing)), [], "before the change");
            const failing = findings(value);
            assert.notDeepEqual(failing, [], "with the bad value");
            assert.ok(!lines(failing).join().includes(PASSWORD), "a finding repeats a secret");
            if (whenAbsent === OPTION) return;
            assert.equal(findings(undefined).length > 0, whenAbsent === FAILS, "with the field absent");
            assert.deepEqual(lines(findings(UNKNOWN)), [], "with the field unknown");
          });
        }
      }
    });
  }

  it("have ids that are unique across the packs, which share one config", () => {
    assert.equal(new Set(allRules.map(({ id }) => id)).size, allRules.length);
  });

  it("have no mandatory finding in the sound stack", () => {
    assert.deepEqual(lines(judge(allRules, sound).filter(({ level }) => level === "mandatory")), []);
  });

  it("have no mandatory finding in any one of its objects alone, whose companions may be elsewhere", () => {
    const alone = sound
      .flatMap(({ inputs }) => manifestResource(inputs) ?? [])
      .flatMap((resource) => evaluate(allRules, new Inventory([resource])));
    assert.deepEqual(lines(alone.filter(({ level }) => level === "mandatory")), []);
  });

  for (const [groups, ownGroup, otherGroup] of [
    ["named", "rg-one", "rg-other"],
    ["unknown", UNKNOWN, UNKNOWN],
  ]) {
    it(`tell apart two networks of one name, in ${groups} resource groups`, () => {
      const subnet = select(sound, "Subnet:nodes");
      const network = (copy, resourceGroupName, range) =>
        [select(sound, "VirtualNetwork"), subnet].map((resource) => ({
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
      assert.deepEqual(lines(judge(subnetRules, both)), []);
    });
  }

  it("take the subnet that an id names from the id's own resource group", () => {
    const subnet = select(sound, "Subnet:endpoints");
    const twin = (resourceGroupName) => ({
      ...subnet,
      urn: `${subnet.urn}-twin`,
      inputs: { ...subnet.inputs, resourceGroupName, privateEndpointNetworkPolicies: "Disabled" },
    });
    const filtered = allRules.filter(({ id }) => id === "private-endpoint-filtered");
    assert.deepEqual(lines(judge(filtered, [twin("rg-other"), ...sound])), []);
    assert.notDeepEqual(judge(filtered, [twin(subnet.inputs.resourceGroupName), ...sound]), []);
  });

  for (const [id, field, value, place] of [
    ["netapp-subnet", "Subnet:netapp delegations", [], "virtualNetworkName"],
    ["lustre-subnet", "Subnet:lustre addressPrefix", "10.150.160.0/28", "virtualNetworkName"],
    ["aks-version-skew", "AgentPool:gpu orchestratorVersion", "1.37", "resourceGroupName"],
    ["bastion-security-rules", "NetworkSecurityGroup:bastion securityRules", [], "resourceGroupName"],
    ["inline-children", "VirtualNetwork subnets", [], "resourceGroupName"],
    ["private-dns-zone", "PrivateDnsZoneGroup:storage privateDnsZoneConfigs", [], "resourceGroupName"],
  ]) {
    it(`${id}: does not pair resources by a name that they share under another ${place}`, () => {
      const rules = allRules.filter((rule) => rule.id === id);
      const faulty = edited(sound, { [field]: value });
      const [selector] = field.split(" ");
      assert.notDeepEqual(judge(rules, faulty), []);
      assert.deepEqual(lines(judge(rules, edited(faulty, { [`${selector} ${place}`]: "other" }))), []);
    });
  }

  describe("with any one field replaced", () => {
    const pathsIn = (value) =>
      typeof value === "object"
        ? Object.keys(value).flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])])
        : [];
    const fields = () =>
      fc.constantFrom(...sound.flatMap((resource) => pathsIn(resource.inputs).map((path) => [resource, path])));
    const replaced = ([original, path], value) => {
      const copy = structuredClone(original);
      setAt(copy.inputs, path, value);
      return sound.map((resource) => (resource === original ? copy : resource));
    };

    it("by a value of any shape, do not crash", () => {
      const property = fc.property(fields(), fc.jsonValue({ maxDepth: 2 }), (field, value) => {
        assert.ok(
          judge(allRules, replaced(field, value)).every(({ message }) => !/undefined|NaN|\[object/.test(message)),
        );
      });
      fc.assert(property, { ...SEEDED, numRuns: 600 });
    });

    it("by an unknown value, find nothing new", () => {
      const known = lines(judge(allRules, sound));
      const property = fc.property(fields(), (field) => {
        assert.deepEqual(
          lines(judge(allRules, replaced(field, UNKNOWN))).filter((line) => !known.includes(line)),
          [],
        );
      });
      fc.assert(property, { ...SEEDED, numRuns: 600 });
    });
  });
});
