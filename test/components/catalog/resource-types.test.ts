import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import ts from "typescript";
import * as library from "../../../components";
import {
  kindOfType,
  replaceOnChangesOf,
  RESOURCE_TYPES,
  resourceProvidersOf,
  resourceTypeOf,
  TOKENS,
} from "../../../components/catalog/resource-types";
import { repeats, sortedUnique } from "../../../components/util/collections";
import { compare } from "../../../programs/offline/changes/compare";
import { valueAt } from "../../../programs/offline/values";
import { replacingFields } from "../../integration/doubles/kubernetes-replacements";
import { COMPONENTS } from "../../support/components";
import { ROOT } from "../../support/files";
import { planExample } from "../../support/in-process";
import { record, recordPlatform } from "../../support/record";
import { EVERYTHING } from "../../support/stacks";

/** The examples that are Pulumi programs with a stack file. */
const EXAMPLES = readdirSync(join(ROOT, "programs/examples")).filter((example) =>
  readdirSync(join(ROOT, "programs/examples", example)).includes("Pulumi.dev.yaml"),
);

function assertAllHaveRows(resources) {
  const types = sortedUnique<string>(resources.filter(({ custom }) => custom).map(({ type }) => type));
  assert.ok(types.length > 0);
  assert.deepEqual(
    types.filter((type) => resourceTypeOf(type)?.token !== type),
    [],
  );
}

/** Deleting them all needs a verdict on each, and creating them all in a new stack must block nothing. */
function assertAllAreClassified(resources) {
  assertAllHaveRows(resources);
  const urnsOf = (changes) => changes.map(({ urn }) => urn);
  assert.deepEqual(urnsOf(compare(resources, []).filter(({ impact }) => impact === "unclassified")), []);
  assert.deepEqual(urnsOf(compare([], resources).filter(({ impact }) => impact !== "safe")), []);
}

/** The types of the providers' classes that a file constructs, whether or not any test reaches that line. */
function typesConstructedIn(file) {
  const source = ts.createSourceFile(file, readFileSync(file, "utf8"), ts.ScriptTarget.Latest);
  const imported = {};
  const types = [];
  const visit = (node) => {
    if (ts.isImportDeclaration(node) && /^@pulumi\/(?!pulumi)/.test(node.moduleSpecifier.text)) {
      const { isTypeOnly, namedBindings } = node.importClause;
      const module = isTypeOnly ? {} : createRequire(file)(node.moduleSpecifier.text);
      if (namedBindings.name) imported[namedBindings.name.text] = module;
      for (const { name, propertyName = name } of namedBindings.elements ?? [])
        imported[name.text] = module[propertyName.text];
    }
    if (ts.isNewExpression(node)) {
      const constructor = node.expression
        .getText(source)
        .split(".")
        .reduce((parent, name) => parent?.[name], imported);
      const type = constructor?.__pulumiType;
      if (type) types.push(type.includes(":") ? type : `pulumi:providers:${type}`);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return types;
}

describe("the table of resource types", () => {
  it("has a row for every type that the components' source constructs", () => {
    const files = readdirSync(join(ROOT, "components"), { recursive: true }).filter((file) => file.endsWith(".ts"));
    const types = sortedUnique(files.flatMap((file) => typesConstructedIn(join(ROOT, "components", file))));
    assert.ok(types.length > 60, `${types.length} types`);
    assertAllHaveRows(types.map((type) => ({ type, custom: true })));
  });

  it("classifies every resource of a stack with every optional part", async () => {
    const { resources } = await recordPlatform({ ...EVERYTHING, analytics: { replicas: 2, tls: true } });
    assertAllAreClassified(resources);
  });

  it("classifies every resource that a component declares on its own", async () => {
    const entries = Object.entries(COMPONENTS);
    const stack = await record(() => entries.forEach(([name, [args]]) => new library[name](name.toLowerCase(), args)));
    assertAllAreClassified(stack.resources);
  });

  it("has a row for every type in the examples", async () => {
    const resources = [];
    for (const example of EXAMPLES) resources.push(...(await planExample(example)).resources);
    assertAllHaveRows(resources);
  });

  it("has only one row for each kind", () => assert.deepEqual(repeats(Object.values(TOKENS), kindOfType), []));

  it("names Azure types and their inputs as the provider's SDK does", () => {
    for (const row of Object.values(RESOURCE_TYPES).filter(({ token }) => token.startsWith("azure-native:"))) {
      const [, module, name] = row.token.split(":");
      const file = require.resolve(`@pulumi/azure-native/${module}/${name[0].toLowerCase()}${name.slice(1)}`);
      const source = readFileSync(file, "utf8");
      const inputs = [
        ...(row.idTemplate?.match(/(?<=\{)\w+/g) ?? []),
        ...[...row.replaceOnChanges, ...(row.fields ?? []).flatMap(({ paths }) => paths)].map(
          (path) => path.split(".")[0],
        ),
      ];
      const unknown = inputs.filter(
        (input) => !["subscriptionId", "*"].includes(input) && !source.includes(`Inputs["${input}"]`),
      );
      assert.ok(source.includes(row.token), row.token);
      assert.deepEqual(unknown, [], row.token);
    }
  });

  it("lists the replacements that the Kubernetes provider or a component causes, and no others", async () => {
    const { resources } = await recordPlatform(EVERYTHING);
    const provider = resources.find(({ type }) => type === "pulumi:providers:kubernetes").inputs;
    const objects = resources.filter(({ type }) => type.startsWith("kubernetes:"));
    const mismatches = objects.flatMap(({ type, inputs, replaceOnChanges }) => {
      const real = [...replacingFields(type, inputs, provider), ...replaceOnChanges];
      const listed = replaceOnChangesOf(type);
      const missing = real.filter((field) => valueAt(inputs, field) !== undefined && !listed.includes(field));
      return [...missing, ...listed.filter((field) => !real.includes(field))].map((field) => `${type} ${field}`);
    });
    assert.ok(objects.length > 0);
    assert.deepEqual(sortedUnique(mismatches), []);
  });

  it("takes the resource providers of an unknown type from its SDK module", () => {
    const types = ["azure-native:compute:Disk", "azure-native:dbforpostgresql:Server", "gcp:compute/disk:Disk"];
    assert.deepEqual(types.map(resourceProvidersOf), [["Microsoft.Compute"], [], []]);
  });
});
