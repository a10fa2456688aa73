import { Inventory } from "../../policies/engine/inventory";
import { pulumiResource } from "../../policies/engine/resource";
import type { RecordedResource, Recording } from "./recording";
import { nameInUrn, revealSecrets } from "./values";

type Declared = Pick<Recording, "resources"> & Partial<Pick<Recording, "stackUrn">>;

/** A recording as the engine would show it to the policy packs, with its secrets unmarked. */
export function inventoryOf(recording: Declared): Inventory {
  const resources = withStackResource(recording);
  return new Inventory(
    resources.map((resource) => pulumiResource({ ...resource, inputs: revealSecrets(resource.inputs) })),
    new Map(
      resources.map(({ urn, dependencies, inputDependencies, parent }) => [
        urn,
        { all: parent ? [...dependencies, parent] : dependencies, byInput: inputDependencies },
      ]),
    ),
  );
}

/** The engine shows the packs the stack's own resource too, before all others. */
export function withStackResource({ stackUrn, resources }: Declared): RecordedResource[] {
  if (stackUrn === undefined) return resources;
  const stack: RecordedResource = {
    urn: stackUrn,
    type: "pulumi:pulumi:Stack",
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
