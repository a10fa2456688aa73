import assert from "node:assert/strict";
import { parse } from "../../../components/validation/parse";
import { pathsOf } from "../../support/errors";

describe("parsing a map with an unknown key", () => {
  const shownValue = (password) => {
    const schema = { type: "object", properties: { password }, additionalProperties: false };
    return parse({ pasword: "hunter2" }, schema).errors[0].value;
  };

  it("masks the value if a key of that map holds a credential, and otherwise shows it", () => {
    assert.equal(shownValue({ type: "string", writeOnly: true }), "[secret]");
    assert.equal(shownValue({ type: "string" }), "hunter2");
  });

  it("only warns of one that is meant for another component", () => {
    const schema = { type: "object", properties: { own: { type: "boolean" } }, additionalProperties: false };
    const { errors, warnings } = parse({ extra: true, other: true }, schema, { isSharedKey: (key) => key === "extra" });
    assert.deepEqual([errors, warnings].map(pathsOf), [["other"], ["extra"]]);
  });
});
