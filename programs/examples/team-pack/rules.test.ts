// Run with: npx tsx --test rules.test.ts
import { checkRule } from "azure-slurm/policies";
import assert from "node:assert/strict";
import { test } from "node:test";
import { costCentreTag } from "./rules";

const type = "azure-native:storage:StorageAccount";

void test("an account without a cost centre is reported", () => {
  assert.deepEqual(checkRule(costCentreTag, { type, name: "scratch", inputs: { tags: { owner: "physics" } } }), [
    { resource: "scratch", path: "tags.costCentre", message: "The account has no cost centre." },
  ]);
});

void test("an account with a cost centre passes", () => {
  assert.deepEqual(checkRule(costCentreTag, { type, inputs: { tags: { costCentre: "4711" } } }), []);
});
