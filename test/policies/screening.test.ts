import { makeAnalyzeRpcFun, makeAnalyzeStackRpcFun } from "@pulumi/policy/server";
import * as messages from "@pulumi/pulumi/proto/analyzer_pb";
import { Struct } from "google-protobuf/google/protobuf/struct_pb";
import assert from "node:assert/strict";
import { mock } from "node:test";
import { promisify } from "node:util";
import { allRules, asPolicies, Kind } from "../../policies";
import { ruleOfPolicy } from "../../policies/engine/rule-of-policy";
import { asScreenedPolicies } from "../../policies/engine/screening";

const NAMES = ["first", "second", "third", "fourth"];
const urnOf = (name) => `urn:pulumi:test::test::kubernetes:core/v1:ConfigMap::${name}`;

function filled(message, name) {
  return message
    .setType("kubernetes:core/v1:ConfigMap")
    .setName(name)
    .setUrn(urnOf(name))
    .setOptions(new messages.AnalyzerResourceOptions())
    .setProperties(Struct.fromJavaScript({ metadata: { name } }));
}

/** Sends the resources through the SDK's own handlers, all at once or in turn, and lists what those report. */
async function analyze(policies, { atOnce = false } = {}) {
  const [resourceHandler, stackHandler] = [makeAnalyzeRpcFun, makeAnalyzeStackRpcFun].map((make) =>
    promisify(make("test", "1.0.0", "advisory", policies)),
  );
  const pending = [];
  for (const name of NAMES) {
    pending.push(resourceHandler({ request: filled(new messages.AnalyzeRequest(), name) }));
    if (!atOnce) await pending.at(-1);
  }
  const responses = await Promise.all(pending);
  const resources = NAMES.map((name) => filled(new messages.AnalyzerResource(), name));
  responses.push(await stackHandler({ request: new messages.AnalyzeStackRequest().setResourcesList(resources) }));
  return responses.flatMap((response) => response.getDiagnosticsList().map((diagnostic) => diagnostic.toObject()));
}

/** A rule of either kind, which the resources with these names violate. */
function ruleAgainst(id, method, names, level = "mandatory") {
  const check = ({ name, props }) => (names.includes(name) ? [props.violation("It is wrong.")] : []);
  return { id, level, severity: "low", reason: "A test.", fix: "Fix it.", kinds: [Kind.ConfigMap], [method]: check };
}

const RULES = [
  ruleAgainst("silent-first", "check", []),
  ruleAgainst("silent-stack", "checkAmong", []),
  ruleAgainst("late", "check", ["third"]),
  ruleAgainst("twice", "check", ["first", "fourth"], "advisory"),
  ruleAgainst("across", "checkAmong", ["second", "fourth"]),
  ruleAgainst("silent-last", "check", []),
  ruleAgainst("silent-stack-last", "checkAmong", []),
];

function disabling(policies, isDisabled) {
  for (const policy of policies.filter(isDisabled)) policy.enforcementLevel = "disabled";
  return policies;
}

describe("screened policies, in the SDK's server", () => {
  it("report each finding under its own rule and level", async () => {
    const found = await analyze(asScreenedPolicies(RULES));
    assert.deepEqual(
      found.map(({ policyname, enforcementlevel, urn }) => [policyname, enforcementlevel, urn]),
      [
        ["twice", messages.EnforcementLevel.ADVISORY, urnOf("first")],
        ["late", messages.EnforcementLevel.MANDATORY, urnOf("third")],
        ["twice", messages.EnforcementLevel.ADVISORY, urnOf("fourth")],
        ["across", messages.EnforcementLevel.MANDATORY, urnOf("fourth")],
        ["across", messages.EnforcementLevel.MANDATORY, urnOf("second")],
      ],
    );
  });

  it("report what plain policies do, whichever rules are disabled and however the requests overlap", async () => {
    for (let disabled = 0; disabled < 2 ** RULES.length; disabled++) {
      for (const atOnce of [false, true]) {
        const [screened, plain] = [asScreenedPolicies, asPolicies].map((convert) =>
          disabling(convert(RULES), (_, index) => disabled & (1 << index)),
        );
        assert.deepEqual(await analyze(screened, { atOnce }), await analyze(plain, { atOnce }));
      }
    }
  });

  it("spare the SDK from decoding resources for the rules that find nothing", async () => {
    const decodings = async (rules) => {
      const spy = mock.method(Struct.prototype, "toJavaScript");
      await analyze(asScreenedPolicies(rules)).finally(() => spy.mock.restore());
      return spy.mock.callCount();
    };
    const withoutLastTwo = await decodings(RULES.slice(0, -2));
    assert.ok(withoutLastTwo > 0);
    assert.equal(await decodings(RULES), withoutLastTwo);
  });

  for (const method of ["check", "checkAmong"]) {
    it(`fail in the name of a rule whose ${method} throws, unless it is disabled`, async () => {
      const throwsLate = ({ name }) => (name === "third" ? assert.fail("It broke.") : []);
      const rules = [...RULES, { ...ruleAgainst("broken", method, []), [method]: throwsLate }];
      await assert.rejects(analyze(asScreenedPolicies(rules)), { message: /policy 'broken'[^]*It broke/ });
      const withoutIt = disabling(asScreenedPolicies(rules), ({ name }) => name === "broken");
      assert.deepEqual(await analyze(withoutIt), await analyze(asPolicies(RULES)));
    });
  }

  it("let plan find their rules, when --policy-pack names a packaged pack", () => {
    assert.deepEqual(asScreenedPolicies(allRules).map(ruleOfPolicy), allRules);
  });
});
