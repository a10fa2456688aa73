import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readSavedPlan } from "../../../programs/cli/baseline/saved-plan";
import { errorsOf } from "../../support/errors";
import { ROOT, writeTemporary } from "../../support/files";

const RELEASED_PLAN = join(ROOT, "test/released/plan-format-1.json");

describe("reading a saved plan", () => {
  const released = JSON.parse(readFileSync(RELEASED_PLAN, "utf8"));
  const [resource] = released.resources;
  const save = (plan) => writeTemporary("plan.json", JSON.stringify(plan));
  const withResource = (changes) => ({ formatVersion: 1, resources: [{ ...resource, ...changes }] });

  it("leaves the resources of a released plan as they are", () =>
    assert.deepEqual(readSavedPlan(RELEASED_PLAN).resources, released.resources));

  it("accepts more resources, and longer strings, than a stack file may have", () => {
    const resources = [{ ...resource, name: "x".repeat(20_000) }, ...Array(1500).fill(resource)];
    assert.equal(readSavedPlan(save({ formatVersion: 1, resources })).resources.length, 1501);
  });

  const nested = (depth) => JSON.parse(`${'{"a":'.repeat(depth)}1${"}".repeat(depth)}`);
  const INVALID = {
    "null aliases": [withResource({ aliases: null }), /not a saved plan.* At resources\.0\.aliases: Expected a list/],
    "an alias that is a number": [withResource({ aliases: [1] }), /resources\.0\.aliases\.0: Expected a string\.$/],
    "a null in ignoreChanges": [withResource({ ignoreChanges: [null] }), /ignoreChanges\.0: Expected a string/],
    "a quoted boolean": [withResource({ protect: "false" }), /protect: Expected true or false/],
    "null inputs": [withResource({ inputs: null }), /inputs: Expected a map/],
    "inputs that are nested too deeply": [withResource({ inputs: nested(300) }), /nested deeper/],
    "a resource without a URN": [withResource({ urn: undefined }), /urn: This is required/],
    "a null resource": [{ formatVersion: 1, resources: [null] }, /resources\.0: Expected a map/],
    "the report of a failed plan": [{ formatVersion: 1, errors: [] }, /resources: This is required/],
    "the report of an error": [
      { formatVersion: 1, errors: [{ message: "No." }], resources: [] },
      /command that failed/,
    ],
    "a report of lint": [{ formatVersion: 1, errors: [], checked: { files: 1, objects: 1 } }, /report of `lint`/],
    "a demo": [{ ...withResource({}), demo: true }, /package's own example/],
    "a released demo": [{ ...withResource({}), findings: [{ rule: "packaged-stack" }] }, /package's own example/],
    "a quoted format version": [{ formatVersion: "1", resources: [] }, /formatVersion: Expected a number/],
    "an earlier format": [{ formatVersion: 0, resources: [] }, /not a saved plan/],
    "a later format of another shape": [{ formatVersion: 2, resources: {} }, /later release/],
    "a file that holds null": [null, /not a saved plan/],
  };
  for (const [subject, [plan, message]] of Object.entries(INVALID)) {
    it(`refuses ${subject}`, () => assert.match(errorsOf(() => readSavedPlan(save(plan)))[0].message, message));
  }
});
