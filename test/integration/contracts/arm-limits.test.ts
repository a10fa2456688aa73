import assert from "node:assert/strict";
import { CONTRACT_LIMITS } from "../../../components/catalog/azure-fields/contract";
import { DOCUMENTED_LIMITS } from "../../../components/catalog/azure-fields/documented";
import { ID_INPUTS } from "../../../components/catalog/azure-id-inputs";
import { expand } from "../../policies/tables/reliability-support";
import { contractBreaches } from "../rig/arm-contract";

/** The fields without which the request would lack the object that holds the others. */
const SIBLINGS = {
  "network:NetworkSecurityGroup": { "securityRules.0.description": "" },
  "network:BastionHost": { "ipConfigurations.0.privateIPAllocationMethod": "Dynamic" },
  "monitor:MetricAlert": { "criteria.odataType": "Microsoft.Azure.Monitor.SingleResourceMultipleMetricCriteria" },
};

describe("the limits that the rule azure-fields takes from Microsoft's API contract", () => {
  // The contract at hand has security rules only inline, where the same limits are checked.
  const rows = CONTRACT_LIMITS.filter(([kind]) => kind !== "network:SecurityRule");
  for (const [kind, { required = [], choices = {}, ranges = {} }, under] of rows) {
    /** What the contract says of one field, when it has this value. */
    const verdicts = (path, value) => {
      const steps = [under, path].filter(Boolean).join(".").replaceAll("*", "0");
      const inputs = expand({ [steps]: value, ...SIBLINGS[kind] });
      const field = new RegExp(`\\.${path.replace(/\.\*$/, "").split(".").at(-1)}(\\[0\\])?: `);
      return contractBreaches({ type: `azure-native:${kind}`, name: "test", inputs })
        .filter((breach) => field.test(breach) && (value === undefined || !breach.endsWith("is required")))
        .map((breach) => breach.split(field).at(-1));
    };

    it(`are those of ${kind} ${under ?? ""}`, () => {
      for (const path of required) assert.ok(verdicts(path, undefined).includes("is required"), path);
      for (const [path, list] of Object.entries(choices)) {
        const listed = verdicts(path, "?").map((verdict) => verdict.replace(/^("\?" is none of|is not) /, ""));
        const sorted = (text) => text.split(/\||, /).sort();
        assert.deepEqual(listed.map(sorted), [sorted(list)], path);
      }
      for (const [path, [min, max]] of Object.entries(ranges)) {
        const counts = [min - 1, min, max, max + 1].map((value) => verdicts(path, value).length);
        assert.deepEqual(counts, [1, 0, 0, 1], path);
      }
    });
  }
});

describe("the paths in the tables of Azure's documented limits and ids", () => {
  const documented = DOCUMENTED_LIMITS.map(([kind, { required = [], choices, ranges, lengths }, under]) => {
    const paths = [...required, ...Object.keys({ ...choices, ...ranges, ...lengths })];
    return [kind, paths.map((path) => (under ? `${under}.${path}` : path))] as const;
  });
  const ids = Object.entries(ID_INPUTS).map(([kind, inputs]) => [kind, Object.keys(inputs)] as const);

  it("are all fields of Microsoft's API contract", () => {
    const unknown = [...documented, ...ids].flatMap(([kind, paths]) =>
      paths.flatMap((path) => {
        const inputs = expand({ ...SIBLINGS[kind], [path.replaceAll("*", "0")]: "a" });
        return contractBreaches({ type: `azure-native:${kind}`, name: kind, inputs });
      }),
    );
    assert.deepEqual(
      unknown.filter((breach) => /is (unknown|read-only)$/.test(breach)),
      [],
    );
  });
});
