import assert from "node:assert/strict";
import { FIXED_POOL_FIELDS } from "../../../components/catalog/aks";
import { replaceOnChangesOf } from "../../../components/catalog/resource-types";
import { sortedUnique } from "../../../components/util/collections";
import { simulateResource } from "../../../programs/offline/simulator";
import { revealSecrets, valueAt } from "../../../programs/offline/values";
import { recordPlatform } from "../../support/record";
import { EVERYTHING } from "../../support/stacks";
import { OWN_SUBSCRIPTION } from "../doubles/azure/resource-manager";
import { idOf, kindOf, pathFields, replacingFields, withName } from "../doubles/azure/resource-types";

describe("the table of resource types, compared with the azure-native provider's source", () => {
  let resources;
  before(async () => {
    const stack = await recordPlatform(EVERYTHING);
    resources = stack.resources.filter(({ type }) => type.startsWith("azure-native:"));
    assert.ok(new Set(resources.map(({ type }) => type)).size > 30);
  });
  const listed = (fieldsOf) =>
    sortedUnique(
      resources.flatMap((resource) => fieldsOf(resource).map((field) => `${kindOf(resource.type)} ${field}`)),
    );

  it("reports every replacement that the provider makes for a field that we set", () => {
    const missed = ({ type, inputs }) =>
      replacingFields(type).filter(
        (field) => valueAt(inputs, field) !== undefined && !replaceOnChangesOf(type).includes(field),
      );
    assert.deepEqual(listed(missed), []);
  });

  it("reports no replacement that neither the provider nor the component causes", () => {
    const spurious = ({ type, replaceOnChanges }) => {
      // The region changes only together with the resource group, which the provider does replace.
      const real = [...replacingFields(type), ...replaceOnChanges, "location"];
      if (type.endsWith(":AgentPool")) real.push(...FIXED_POOL_FIELDS);
      return replaceOnChangesOf(type).filter((field) => !real.includes(field));
    };
    assert.deepEqual(listed(spurious), []);
  });

  it("gives each resource the ID that the provider would, whether it is named or auto-named", () => {
    const shape = (id) => id.replace(/[\da-f-]{36}$/, "GUID").replace(/unnamed\w{8}$/, "SUFFIXED");
    for (const { type, inputs } of resources) {
      const named = revealSecrets(inputs);
      const unnamed = { ...named, [pathFields(type).at(-1)]: undefined };
      for (const given of [named, unnamed]) {
        const { id } = simulateResource({ type, name: "unnamed", inputs: given, seed: "" });
        assert.equal(shape(id), shape(idOf(type, withName(type, "unnamed", {}, given), OWN_SUBSCRIPTION)));
      }
    }
  });
});
