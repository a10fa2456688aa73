import assert from "node:assert/strict";
import { allRules, checkRule, Kind, UNKNOWN } from "../../policies";

const ACCOUNT = "azure-native:storage:StorageAccount";
const facts = { id: "mine", level: "mandatory", severity: "low", reason: "Because.", fix: "Fix it." };
const ownerTag = {
  ...facts,
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    if (props.at("tags.owner").isAbsent) yield props.at("tags.owner").violation("No owner.");
  },
};

describe("checkRule", () => {
  it("reports each violation with its resource and path", () => {
    const violations = checkRule(
      ownerTag,
      { type: ACCOUNT, name: "bad" },
      { type: ACCOUNT, name: "good", inputs: { tags: { owner: "me" } } },
      { type: ACCOUNT, name: "unknown", inputs: { tags: { owner: UNKNOWN } } },
    );
    assert.deepEqual(violations, [{ resource: "bad", path: "tags.owner", message: "No owner." }]);
  });

  it("takes a manifest, even one with a type of its own", () => {
    const secret = { apiVersion: "v1", kind: "Secret", type: "Opaque", metadata: { name: "db" } };
    const rule = { ...ownerTag, kinds: [Kind.AnyObject] };
    assert.deepEqual(checkRule(rule, secret), [{ resource: "db", path: "tags.owner", message: "No owner." }]);
  });

  it("shows a stack-level rule the other resources and the order among them", () => {
    const rule = {
      ...facts,
      kinds: [Kind.FileShare],
      *checkAmong(share, inventory) {
        const [account] = inventory.all(Kind.StorageAccount);
        if (inventory.isWholeStack && !inventory.waitsFor(share, account)) yield share.props.violation("Too early.");
      },
    };
    const type = "azure-native:storage:FileShare";
    const violations = checkRule(
      rule,
      { type: ACCOUNT, name: "account" },
      { type, name: "ordered", dependsOn: ["account"] },
      { type, name: "racing" },
    );
    assert.deepEqual(violations, [{ resource: "racing", path: "", message: "Too early." }]);
    assert.throws(() => checkRule(rule, { type, dependsOn: ["acount"] }), /no resource of the test has that name/);
  });

  it("refuses a test in which the rule checks nothing", () => {
    assert.throws(() => checkRule(ownerTag, { type: `${ACCOUNT}s` }), /gives it storage:StorageAccounts/);
    assert.throws(() => checkRule(ownerTag), /gives it nothing/);
  });

  for (const [mistake, message] of [
    [{ kinds: [undefined] }, /spelling/],
    [{ kinds: [] }, /at least one/],
    [{ kinds: [ACCOUNT] }, /Write "storage:StorageAccount"/],
    [{ kinds: ["Deployment"] }, /has no group/],
    [{ check: undefined }, /needs a `check`/],
  ] as const) {
    it(`refuses a rule that could never report: ${message.source}`, () => {
      assert.throws(() => checkRule({ ...ownerTag, ...mistake }, { type: ACCOUNT }), message);
    });
  }

  it("finds no such mistake in a packaged rule", () => {
    for (const rule of allRules) assert.throws(() => checkRule(rule), /gives it nothing/);
  });
});
