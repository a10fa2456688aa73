import { Kind } from "../../../engine/kinds";
import { namespaceOf, objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const datasetRuntimeName: StackRule = {
  id: "dataset-runtime-name",
  level: "mandatory",
  severity: "high",
  reason:
    "Fluid binds a Dataset to the runtime with the same name and namespace. Without such a runtime, the Dataset " +
    "stays NotBound.",
  fix: "Give the AlluxioRuntime the same metadata.name as its Dataset.",
  kinds: [Kind.AlluxioRuntime],
  *checkAmong(runtime, inventory) {
    if (objectName(runtime) === undefined || inventory.referredTo(runtime, Kind.Dataset, objectName(runtime))) return;
    // A lone runtime may have its Dataset outside the input. An unpaired Dataset next to it indicates a typo.
    const unpaired = inventory
      .where(Kind.Dataset, namespaceOf, namespaceOf(runtime))
      .filter((dataset) => objectName(dataset) !== undefined)
      .find((dataset) => !inventory.referredTo(dataset, Kind.AlluxioRuntime, objectName(dataset)));
    if (unpaired)
      yield runtime.props
        .at("metadata.name")
        .violation(`The runtime's name differs from that of the Dataset ${unpaired.name}, which is never bound.`);
  },
};
