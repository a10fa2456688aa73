import { Kind } from "../../../engine/kinds";
import { namespaceOf, objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const datasetRuntimeName: StackRule = {
  id: "dataset-runtime-name",
  level: "mandatory",
  severity: "high",
  reason:
    "Fluid pairs a Dataset with the runtime of the same name and namespace. Without one, the Dataset never binds.",
  fix: "Give the runtime its Dataset's name.",
  kinds: [Kind.AlluxioRuntime],
  *checkAmong(runtime, inventory) {
    if (objectName(runtime) === undefined || inventory.referredTo(runtime, Kind.Dataset, objectName(runtime))) return;
    // Alone, either may have its partner elsewhere. One of each, both unpaired, were meant for each other.
    const unpaired = inventory
      .where(Kind.Dataset, namespaceOf, namespaceOf(runtime))
      .filter((dataset) => objectName(dataset) !== undefined)
      .find((dataset) => !inventory.referredTo(dataset, Kind.AlluxioRuntime, objectName(dataset)));
    if (unpaired)
      yield runtime.props
        .at("metadata.name")
        .violation(`The runtime's name differs from that of the Dataset ${unpaired.name}, which so never binds.`);
  },
};
