import fc from "fast-check";
import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { gateChange } from "../../../../programs/cli/policy/gate";
import { temporaryFolder, writeTemporary } from "../../../support/files";
import { planInProcess } from "../../../support/in-process";
import { LARGE, stackText } from "../../../support/stacks";
import { entry, EXPIRED, judge, rulesIn, SIGNED } from "./support";

const urnIn = (stack, type = "ConfigMap") => `urn:pulumi:${stack}::hpc::kubernetes:core/v1:${type}::users`;
const CHANGE = {
  urn: urnIn("prod"),
  action: "update",
  path: "data.shell",
  old: "bash",
  new: "zsh",
  impact: "interrupts",
  reason: "Sessions end.",
};

const suggestionFor = (change) => JSON.parse(JSON.stringify(gateChange(change, {}, true).suggestedWaiver));
const exact = (change = CHANGE, signed = SIGNED) => ({ ...suggestionFor(change), ...signed });
const BROAD = { resource: "users", ...SIGNED };
const under = (waivers, changes?) => judge({ "change-interrupts": entry(...waivers) }, { changes });
const isBlocked = (waiver, change) => under([waiver], [change]).changes[0].blocked;

describe("a change waiver", () => {
  for (const impact of ["interrupts", "loses-data", "refused", "unclassified"]) {
    it(`is suggested for a change that is ${impact}, and excuses it under that name only`, () => {
      const changes = [{ ...CHANGE, impact }];
      const { changes: gated, findings } = judge({ [`change-${impact}`]: entry(exact(changes[0])) }, { changes });
      assert.deepEqual([gated[0].blocked, gated[0].suggestedWaiver, findings], [false, undefined, []]);
      const other = impact === "refused" ? "change-loses-data" : "change-refused";
      assert.equal(judge({ all: "disabled", [other]: entry(exact(changes[0])) }, { changes }).changes[0].blocked, true);
    });
  }

  for (const [what, difference] of Object.entries({
    "another resource of the same name": { urn: urnIn("prod", "Secret") },
    "the same resource of another stack": { urn: urnIn("staging") },
    "another action": { action: "replace" },
    "another path": { path: "data.shell2" },
    "another old value": { old: "sh" },
    "another new value": { new: null },
    "a deletion": { action: "delete", path: "", old: null, new: null },
  })) {
    it(`does not excuse ${what}`, () => assert.equal(isBlocked(exact(), { ...CHANGE, ...difference }), true));
  }

  it("holds between a named stack and --config-file, in both directions", () => {
    const fromFile = { ...CHANGE, urn: urnIn("plan") };
    assert.deepEqual([isBlocked(exact(fromFile), CHANGE), isBlocked(exact(), fromFile)], [false, false]);
    assert.equal(isBlocked(exact(fromFile), { ...CHANGE, urn: urnIn("prod", "Secret") }), true);
  });

  it("is short for any value, and excuses that value alone", () => {
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.string({ minLength: 200, unit: "binary" }));
    const asJson = (each) => JSON.parse(JSON.stringify(each));
    fc.assert(
      fc.property(value, value, (one, other) => {
        const config = { "change-interrupts": { waivers: [exact({ ...CHANGE, new: one })] } };
        assert.ok(JSON.stringify(config["change-interrupts"].waivers[0].new).length <= 80);
        assert.equal(gateChange({ ...CHANGE, new: one }, config, true).blocked, false);
        const isSame = isDeepStrictEqual(asJson(one), asJson(other));
        assert.equal(gateChange({ ...CHANGE, new: other }, config, true).blocked, !isSame);
      }),
      { seed: 15, numRuns: 300 },
    );
  });

  it("tells apart long values that differ only at their end, and ignores the order of keys", () => {
    const withNew = (value) => ({ ...CHANGE, new: value });
    const long = "x".repeat(5000);
    assert.equal(isBlocked(exact(withNew(`${long}a`)), withNew(`${long}b`)), true);
    assert.equal(isBlocked(exact(withNew({ a: long, b: 1 })), withNew({ b: 1, a: long })), false);
  });

  it("says that it has expired, and is then suggested again", () => {
    const { changes, findings } = under([exact(CHANGE, EXPIRED)], [CHANGE]);
    assert.deepEqual(
      [changes[0].blocked, changes[0].reason, changes[0].suggestedWaiver, findings],
      [true, "Sessions end. Its waiver expired on 2020-01-01.", suggestionFor(CHANGE), []],
    );
  });

  it("is refused with only some of a change's keys", () => {
    assert.throws(() => under([{ ...BROAD, action: "delete", path: "" }]), /waivers\.0\.old\n.*missing[^]*\.0\.new/);
    assert.throws(() => under([{ ...exact(), action: "remove" }]), /not one of the allowed values/);
  });

  it("still excuses any change if it names only a resource, with an advisory that gives its replacement", () => {
    const { changes, findings } = under([BROAD], [CHANGE]);
    assert.deepEqual(
      [changes[0].blocked, findings.map(({ rule, level, path }) => [rule, level, path])],
      [false, [["broad-waiver", "advisory", "change-interrupts.waivers.0"]]],
    );
    const replacement = JSON.parse(/\{.*\}/.exec(findings[0].message)[0]);
    assert.deepEqual(under([{ ...replacement, ...SIGNED }], [CHANGE]).findings, []);
  });

  it("is broad if it has a name that two changed resources share", () => {
    const byName = { ...exact(), resource: "users" };
    assert.deepEqual(under([byName], [CHANGE]).findings, []);
    const both = [CHANGE, { ...CHANGE, urn: urnIn("prod", "Secret") }];
    assert.deepEqual(rulesIn(under([byName], both).findings), ["broad-waiver"]);
  });

  it("gives the reason that was written for the change, and not that of a broad waiver", () => {
    const broad = { ...BROAD, reason: "Anything goes here.", expires: "3999-01-01" };
    assert.equal(under([broad, exact()], [CHANGE]).changes[0].waiver.reason, SIGNED.reason);
  });

  it("is unused only in a comparison of its own stack that has no such change", () => {
    const advisories = (waiver, changes?) => rulesIn(under([waiver], changes).findings);
    assert.deepEqual(advisories(exact(), []), ["unused-waiver"]);
    assert.deepEqual(advisories(exact({ ...CHANGE, urn: urnIn("plan") }), []), ["unused-waiver"]);
    assert.deepEqual(advisories(BROAD, []), ["unused-waiver"]);
    assert.deepEqual(advisories(exact()), []);
    assert.deepEqual(advisories(BROAD), ["broad-waiver"]);
    assert.deepEqual(advisories({ ...BROAD, ...EXPIRED }), []);
    assert.deepEqual(advisories(exact({ ...CHANGE, urn: urnIn("staging") }), []), []);
  });

  it("pasted from the report for one user's removal does not excuse another's", async () => {
    const stackWith = (...names) =>
      stackText({ ...LARGE, users: Object.fromEntries(names.map((name) => [name, { uid: 2000 + name.length }])) });
    const out = temporaryFolder();
    assert.equal((await planInProcess(stackWith("al", "bea", "cleo"), "--out", out)).status, 0);
    const against = ["--against", `${out}/plan.json`];

    const config = {};
    for (const { blocked, impact, suggestedWaiver } of (await planInProcess(stackWith("al", "bea"), ...against))
      .changes) {
      if (blocked) (config[`change-${impact}`] ??= entry()).waivers.push({ ...suggestedWaiver, ...SIGNED });
    }
    const waived = [...against, "--policy-config", writeTemporary("policy.json", JSON.stringify(config))];
    assert.deepEqual(
      [
        (await planInProcess(stackWith("al", "bea"), ...waived)).status,
        (await planInProcess(stackWith("al"), ...waived)).status,
      ],
      [0, 1],
    );
  });
});
