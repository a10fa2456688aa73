import assert from "node:assert/strict";
import { Kind } from "../../policies";
import { inventoryOf } from "../../programs/offline/inventory";
import { quickInventory, readersOfFields } from "./inventories";
import { select, validStack } from "./valid-stack";

const DATABASE = "k8s.mariadb.com/Database";

describe("the shortcuts of the rules' tests", () => {
  let valid;
  before(async () => (valid = await validStack()));

  it("build the inventory that a plan does", () => {
    assert.deepEqual(quickInventory(valid), inventoryOf({ resources: valid }));
  });

  it("find every rule that reads a field, even in another resource and through a cache", () => {
    const database = select(valid, "Database");
    const asJson = (inventory) => JSON.stringify(inventory.all(DATABASE).map(({ props }) => props.at("spec").raw));
    const ruleThat = (id, read) => ({
      id,
      kinds: [Kind.Namespace],
      checkAmong: (_, inventory) => (read(inventory), []),
    });
    const rules = [
      ruleThat("first", (inventory) => inventory.once(asJson)),
      ruleThat("second", (inventory) => inventory.once(asJson)),
      ruleThat("by-name", (inventory) => inventory.named(DATABASE, "any", undefined)),
    ];
    const readersOf = readersOfFields(rules, valid);
    const idsAt = (path) => readersOf(database, path.split(".")).map(({ id }) => id);
    assert.deepEqual(idsAt("spec.mariaDbRef.name"), ["first", "second"]);
    assert.deepEqual(idsAt("metadata.name"), ["by-name"]);
    assert.deepEqual(idsAt("apiVersion"), []);
  });
});
