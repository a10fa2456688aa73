import assert from "node:assert/strict";
import { Field } from "../../policies/engine/field";

describe("a field", () => {
  const port = new Field({ password: "hunter2", ports: [22] }).at("ports").items()[0];

  it("keeps its path when a rule spreads it into a violation", () => {
    assert.deepEqual({ ...port, message: "Close it." }.path, ["ports", 0]);
  });

  it("shows nothing else of the resource when a rule prints it", () => {
    assert.deepEqual(JSON.parse(JSON.stringify(port)), { raw: 22, path: ["ports", 0] });
  });
});
