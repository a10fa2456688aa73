import assert from "node:assert/strict";
import { editsBetween } from "../../../programs/cli/baseline/edits";
import { readConfig } from "../../../programs/cli/stack-config";

const configOf = (keys, config = {}) =>
  readConfig({ name: "ours", config }, "Pulumi.dev.yaml", Buffer.from(`config: { ${keys} }`));
const editsOf = (before, after) =>
  editsBetween(configOf(before), configOf(after)).map((edit) => [edit.path, edit.old, edit.new]);

describe("the edits between two configs", () => {
  const CASES = {
    "a first tag": ["", "tags: { owner: a }", [["tags.owner", null, "a"]]],
    "a user who goes, and one who comes": [
      "users: { ann: { uid: 1 } }",
      "users: { bob: { uid: 2, sudo: true } }",
      [
        ["users.ann", { uid: 1 }, null],
        ["users.bob", null, { uid: 2, sudo: true }],
      ],
    ],
    "a nested value": ["a: { b: { c: 1, d: 2 } }", "a: { b: { c: 3, d: 2 } }", [["a.b.c", 1, 3]]],
    "an unquoted date": ["", "tags: { review: 2027-03-01 }", [["tags.review", null, "2027-03-01"]]],
    "a list": ["a: [1, 2]", "a: [2, 1]", [["a", [1, 2], [2, 1]]]],
    "a map that takes the place of a scalar": ["a: false", "a: { b: 1 }", [["a", false, { b: 1 }]]],
    "a section that is turned on by being there": ["", "a: {}", [["a", null, {}]]],
    "a provider's key": ["", `"azure-native:location": x`, [["azure-native:location", null, "x"]]],
    "an encrypted value": ["a: { secure: v1 }", "a: { secure: v2 }", [["a", "[secret]", "[secret]"]]],
    "one in a list": ["a: [{ secure: v1 }]", "a: [{ secure: v2 }]", [["a", ["[secret]"], ["[secret]"]]]],
    "a key named like a method": ["", "a: { constructor: 1 }", [["a.constructor", null, 1]]],
  };
  for (const [subject, [before, after, edits]] of Object.entries(CASES)) {
    it(`include ${subject}`, () => assert.deepEqual(editsOf(before, after), edits));
  }

  const SAME = {
    "the order of keys": ["a: 1, b: { c: 1, d: 2 }", "b: { d: 2, c: 1 }, a: 1"],
    "the project's prefix": ["a: 1, b: 2", `"ours:a": 1, "ours:config:b": 2`],
    "the quotes that pulumi config set adds": ["a: 1, b: true, c: { d: 1 }", `a: "1", b: "true", c: '{"d": 1}'`],
  };
  for (const [subject, [before, after]] of Object.entries(SAME)) {
    it(`leave out ${subject}`, () => assert.deepEqual(editsOf(before, after), []));
  }

  it("count the project's config, under the stack's", () => {
    const project = { "ours:a": "1", "ours:b": '{"c":2}' };
    assert.deepEqual(editsBetween(configOf("a: 3, b: { c: 2 }"), configOf("", project)), [
      { path: "a", old: 3, new: "1" },
    ]);
  });
});
