import { Inventory } from "../../policies/engine/inventory";
import { pulumiResource } from "../../policies/engine/resource";
import type { Recording } from "./recording";
import { revealSecrets } from "./values";

/** A recording as the engine would show it to the policy packs, with its secrets unmarked. */
export function inventoryOf({ resources }: Pick<Recording, "resources">): Inventory {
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
