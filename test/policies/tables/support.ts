import assert from "node:assert/strict";
import { evaluate } from "../../../policies/engine/evaluate";
import { Inventory } from "../../../policies/engine/inventory";
import { manifestResource } from "../../../policies/engine/resource";
import { allRules } from "../../../policies/packs";
import { inventoryOf } from "../../../programs/offline/inventory";

/**
 * A Pulumi resource of any type token. The options are `name`, `dependsOn` (other resources), `parent` (another
 * resource), `inputDependencies` (other resources, by input), `protect` and `ignoreChanges`.
 */
export function resource(type, inputs = {}, options = {}) {
  const { name = inputs["metadata"]?.name ?? "test", dependsOn = [], parent, inputDependencies = {} } = options;
  const urns = (resources) => resources.map(({ urn }) => urn);
  return {
    urn: `urn:pulumi:test::test::${type}::${name}`,
    type,
    name,
    inputs,
    parent: parent?.urn,
    dependencies: urns([...dependsOn, ...Object.values(inputDependencies).flat()]),
    inputDependencies: Object.fromEntries(Object.entries(inputDependencies).map(([key, from]) => [key, urns(from)])),
    protect: options.protect ?? false,
    ignoreChanges: options.ignoreChanges ?? [],
  };
}

/** An Azure Native resource, such as `azure("storage:StorageAccount", { kind: "StorageV2" })`. */
export function azure(type, inputs = {}, options = {}) {
  return resource(`azure-native:${type}`, inputs, options);
}

/** A Kubernetes object, such as `kubernetes("apps/v1", "Deployment", { spec })`. It is `default/test` by default. */
export function kubernetes(apiVersion, kind, body = {}, options = {}) {
  const metadata = { name: "test", namespace: "default", ...body.metadata };
  const group = apiVersion === "v1" ? "core/v1" : apiVersion;
  return resource(`kubernetes:${group}:${kind}`, { apiVersion, kind, ...body, metadata }, options);
}

/** A Helm release, such as `helmRelease({ chart: "fluid", values })`. */
export function helmRelease(inputs = {}, options = {}) {
  return resource("kubernetes:helm.sh/v3:Release", inputs, options);
}

/** An object with one value at a dotted path, in which a number is a list index: `nested("a.0.b", 1)`. */
export function nested(path, value) {
  return path
    .split(".")
    .reduceRight((inner, key) => Object.assign(/^\d+$/.test(key) ? [] : {}, { [key]: inner }), value);
}

/** The findings of one rule in a Pulumi stack that consists of these resources. */
export function findings(ruleId, ...resources) {
  return evaluate([ruleById(ruleId)], inventoryOf({ resources }));
}

/** The findings of one rule in these Kubernetes objects, read as manifests, as `lint` reads them. */
export function manifestFindings(ruleId, ...objects) {
  return evaluate([ruleById(ruleId)], new Inventory(objects.flatMap(({ inputs }) => manifestResource(inputs) ?? [])));
}

/** The dotted path of each field that one rule reports in a stack. It is empty when the rule passes. */
export function reportedPaths(ruleId, ...resources) {
  return findings(ruleId, ...resources).map(({ path }) => path.join("."));
}

function ruleById(id) {
  const rule = allRules.find((candidate) => candidate.id === id);
  assert.ok(rule, `There is no rule ${id}.`);
  return rule;
}
