import { AZURE_TYPES } from "../../components/catalog/azure-types";
import { kindOfType, RESOURCE_TYPES, TOKENS } from "../../components/catalog/resource-types";
import { cached, mapValues, own } from "../../components/util/collections";
import { UNKNOWN } from "../../policies/engine/field";
import { Inventory } from "../../policies/engine/inventory";
import { pulumiResource } from "../../policies/engine/resource";
import type { RecordedResource, Recording } from "./recording";
import { mapScalars, nameInUrn, revealSecrets, STACK_TYPE, type Properties } from "./values";

type Declared = Pick<Recording, "resources"> & Partial<Recording>;

const REGIONAL_KINDS = new Set(
  Object.values<{ token: string; replaceOnChanges?: readonly string[] }>(RESOURCE_TYPES)
    .filter(({ replaceOnChanges }) => replaceOnChanges?.includes("location"))
    .map(({ token }) => kindOfType(token)),
);

/** A recording as the engine would show it to the policy packs. */
export function inventoryOf(recording: Declared): Inventory {
  return asInventory(resourcesForPolicies(recording));
}

/** Takes the resources as they are, so their secrets must be unmarked and their locations filled in. */
export function asInventory(resources: readonly RecordedResource[]): Inventory {
  return new Inventory(
    resources.map(pulumiResource),
    new Map(
      resources.map(({ urn, dependencies, inputDependencies, parent }) => [
        urn,
        { all: parent ? [...dependencies, parent] : dependencies, byInput: inputDependencies },
      ]),
    ),
  );
}

/** The resources with their secrets unmarked, and their inputs as they are once the provider has checked them. */
export function resourcesForPolicies(recording: Declared): RecordedResource[] {
  const { hasCustomAutoNaming, placeholders } = recording;
  const resources = withStackResource(recording).map((resource) => ({
    ...resource,
    inputs: withoutPlaceholders(resource, placeholders),
  }));
  return withLocations(resources).map((resource) => {
    const nameInput = hasCustomAutoNaming ? unsetNameInput(resource) : undefined;
    return nameInput ? withInput(resource, nameInput, UNKNOWN) : resource;
  });
}

/** Fills in each location that a resource leaves to its provider. */
export function withLocations(resources: readonly RecordedResource[]): RecordedResource[] {
  const locationOf = locationFinder(resources);
  return resources.map((resource) => {
    const location = locationOf(resource);
    const isAsGiven = location === undefined || location === resource.inputs.location;
    return isAsGiven ? resource : withInput(resource, "location", location);
  });
}

function withInput(resource: RecordedResource, input: string, value: unknown): RecordedResource {
  return { ...resource, inputs: { ...resource.inputs, [input]: value } };
}

/** The input that holds an Azure resource's name, if the program leaves that to the provider. */
export function unsetNameInput({ type, inputs }: RecordedResource): string | undefined {
  const input = AZURE_TYPES.get(kindOfType(type))?.nameInput;
  return input !== undefined && inputs[input] === undefined ? input : undefined;
}

/** A text that is built from a placeholder is unknown. An Azure id stays, because it tells what it refers to. */
function withoutPlaceholders(resource: RecordedResource, placeholders: Declared["placeholders"]): Properties {
  const inputs = revealSecrets(resource.inputs);
  const unsure = mapValues(resource.inputDependencies, (urns) => urns.flatMap((urn) => own(placeholders, urn) ?? []));
  for (const [input, texts] of Object.entries(unsure).filter(([key, { length }]) => length > 0 && key in inputs)) {
    inputs[input] = mapScalars(inputs[input], (value) =>
      typeof value === "string" && !value.startsWith("/") && texts.some((text) => value.includes(text))
        ? UNKNOWN
        : value,
    );
  }
  return inputs;
}

/** A regional resource that sets no location gets that of its provider, or else that of its resource group. */
function locationFinder(resources: readonly RecordedResource[]): (resource?: RecordedResource) => unknown {
  const byUrn = new Map(resources.map((resource) => [resource.urn, resource]));
  const found = new Map<RecordedResource, unknown>();
  const sourceOf = ({ inputDependencies }: RecordedResource, input: string): RecordedResource | undefined => {
    const [urn = "", another] = own(inputDependencies, input) ?? [];
    return another ? undefined : byUrn.get(urn);
  };
  const find = (resource: RecordedResource): unknown => {
    const { location } = resource.inputs;
    // The `location` output of a resource that leaves it to the provider is not simulated.
    if (location === UNKNOWN) {
      const source = sourceOf(resource, "location");
      return ((source?.inputs.location ?? UNKNOWN) === UNKNOWN ? locationOf(source) : undefined) ?? UNKNOWN;
    }
    const settings = byUrn.get(resource.provider ?? "")?.inputs ?? resource.providerConfig;
    const group = sourceOf(resource, "resourceGroupName");
    return location ?? settings?.location ?? (group?.type === TOKENS.ResourceGroup ? locationOf(group) : undefined);
  };
  const locationOf = (resource?: RecordedResource): unknown =>
    resource && REGIONAL_KINDS.has(kindOfType(resource.type))
      ? cached(found, resource, () => find(resource))
      : undefined;
  return locationOf;
}

/** The engine shows the packs the stack's own resource too, before all others. */
function withStackResource({ stackUrn, resources }: Declared): RecordedResource[] {
  if (stackUrn === undefined) return resources;
  const stack: RecordedResource = {
    urn: stackUrn,
    type: STACK_TYPE,
    name: nameInUrn(stackUrn),
    custom: false,
    aliases: [],
    inputs: {},
    protect: false,
    retainOnDelete: false,
    ignoreChanges: [],
    replaceOnChanges: [],
    dependencies: [],
  };
  return [stack, ...resources];
}
