import Ajv from "ajv";
import fc from "fast-check";
import assert from "node:assert/strict";
import { policyConfigErrors, WAIVERS_SCHEMA } from "../../policies/engine/config-schema";

const WAIVER = { resource: "platform-accounting", reason: "Dropped on purpose.", expires: "2999-01-01" };

const errorsIn = (config) => policyConfigErrors(config, ["sql-cleanup-policy", "nfs-encrypted"]);
const withWaivers = (waivers) => ({ "nfs-encrypted": { enforcementLevel: "advisory", waivers } });

describe("a policy config", () => {
  it("may give each rule, and `all`, a level or settings", () => {
    const config = {
      all: "advisory",
      "sql-cleanup-policy": { enforcementLevel: "remediate" },
      ...withWaivers([WAIVER]),
    };
    assert.deepEqual(errorsIn(config), []);
  });

  it("has all its errors reported, each with a fix", () => {
    const errors = errorsIn({
      "sql-cleanup-polcy": "advisory",
      "sql-cleanup-policy": "Mandatory",
      all: { waivers: [] },
      ...withWaivers([
        { resource: "", reason: "ok", expires: "2027-02-30", until: 1 },
        { ...WAIVER, expires: undefined },
        1,
      ]),
    });
    assert.deepEqual(Object.fromEntries(errors.map(({ path, message }) => [path.join(" "), message])), {
      "all waivers": "Unknown key. Choose from: enforcementLevel.",
      "nfs-encrypted waivers 0 expires": "Expected a date, as YYYY-MM-DD.",
      "nfs-encrypted waivers 0 reason": "Expected a string of at least 10 characters.",
      "nfs-encrypted waivers 0 resource": "Expected a non-empty string.",
      "nfs-encrypted waivers 0 until": "Unknown key. Choose from: resource, reason, expires.",
      "nfs-encrypted waivers 1 expires": "This is required. The waiver's last day, as YYYY-MM-DD in UTC.",
      "nfs-encrypted waivers 2": "Expected a map with the keys resource, reason, expires.",
      "sql-cleanup-polcy": 'There is no such rule. Did you mean "sql-cleanup-policy"?',
      "sql-cleanup-policy": 'This is not one of the allowed values. Did you mean "mandatory"?',
    });
  });

  it("is refused where Pulumi refuses it, although a stack file would be read leniently", () => {
    const configs = [
      null,
      [],
      { all: " advisory" },
      { all: null },
      { all: ["advisory"] },
      { all: { enforcementLevel: null } },
      withWaivers(null),
      withWaivers([null]),
      withWaivers([{ ...WAIVER, expires: "2999-01-01 " }]),
      withWaivers([{ ...WAIVER, expires: "+012999-01-01" }]),
    ];
    for (const config of configs) assert.equal(errorsIn(config).length, 1, JSON.stringify(config));
  });

  it("has valid waivers exactly when a JSON Schema validator says so", () => {
    const isValid = new Ajv({ formats: { date: /^\d{4}-01-01$/ } }).compile(WAIVERS_SCHEMA);
    const oddValue = fc.constantFrom(
      undefined,
      null,
      "",
      " ",
      " ".repeat(10),
      "🙂".repeat(5),
      "2030-01-01",
      7,
      true,
      [],
      {},
    );
    const change = fc.dictionary(fc.constantFrom("resource", "reason", "expires", "owner"), oddValue, { maxKeys: 2 });
    fc.assert(
      fc.property(change, (changes) => {
        const waivers = JSON.parse(JSON.stringify([{ ...WAIVER, ...changes }]));
        assert.equal(errorsIn(withWaivers(waivers)).length === 0, isValid(waivers));
      }),
      { numRuns: 1000 },
    );
  });
});
