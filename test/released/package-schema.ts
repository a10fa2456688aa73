import { ComponentProvider, getPulumiComponents } from "@pulumi/pulumi/provider/experimental";
import { oncePerRun } from "../support/once";

/** The schema from which Pulumi generates a package's SDKs, and against which it checks YAML programs. */
export function packageSchema(dirname, library) {
  return oncePerRun(["package schema", dirname, Object.keys(library).sort()], async () => {
    const provider = new ComponentProvider({ name: "azure-slurm", dirname, components: getPulumiComponents(library) });
    return JSON.parse(await provider.getSchema());
  });
}

/**
 * What programs in other languages rely on, one fact to a line. Each fact is worded as something that they may do,
 * so a compatible change, such as accepting an Output or making an input optional, only adds lines.
 */
export function describeSchema({ resources, types }) {
  const components = Object.entries<Record<string, never>>(resources).flatMap(([token, component]) => [
    `component ${token}`,
    ...describeInputs(`${token} input`, component.inputProperties, component.requiredInputs),
    ...Object.entries(component.properties ?? {}).map(([key, output]) => `${token} output ${key}: ${shapeOf(output)}`),
  ]);
  const objectsAndEnums = Object.entries<{ enum?; properties?; required? }>(types).flatMap(([token, type]) => [
    `type ${token}`,
    ...(type.enum ?? []).map(({ name, value }) => `${token} value ${name}: ${value}`),
    ...describeInputs(`${token} field`, type.properties, type.required),
  ]);
  return [...components, ...objectsAndEnums];
}

function describeInputs(prefix, properties = {}, required = []) {
  return Object.entries<{ plain? }>(properties).flatMap(([key, property]) => [
    `${prefix} ${key}: ${shapeOf(property)}`,
    ...(property.plain ? [] : [`${prefix} ${key} may be an Output`]),
    ...(required.includes(key) ? [] : [`${prefix} ${key} is optional`]),
  ]);
}

function shapeOf({ $ref, type, items, additionalProperties }) {
  if (items) return `list of ${shapeOf(items)}`;
  return additionalProperties ? `map of ${shapeOf(additionalProperties)}` : ($ref?.split("/").pop() ?? type);
}
