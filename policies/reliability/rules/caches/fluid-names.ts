import { FLUID } from "../../../../components/catalog/fluid";
import { Kind } from "../../../engine/kinds";
import { namespaceOf } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";

const MAX_DATA_LOAD_NAME_LENGTH = 46;

export const fluidNames: ResourceRule = {
  id: "fluid-names",
  level: "mandatory",
  severity: "medium",
  reason:
    "Fluid derives the names of workloads and volumes from these names, and validates them only when it reconciles, " +
    "after the API server has accepted the object.",
  fix:
    "Use a short name of lower-case letters, digits and hyphens that starts with a letter. Create a DataLoad in the " +
    "namespace of its Dataset.",
  kinds: [Kind.Dataset, Kind.AlluxioRuntime, Kind.DataLoad],
  *check(resource) {
    const name = resource.props.at("metadata.name");
    const namespace = namespaceOf(resource);
    const maxLength =
      resource.kind === Kind.DataLoad
        ? MAX_DATA_LOAD_NAME_LENGTH
        : Math.min(FLUID.maxNameLength, FLUID.maxNameWithNamespace - (namespace?.length ?? 0));
    if (name.isSet && (!name.matches(/^[a-z][a-z0-9-]*$/) || (name.text() ?? "").length > maxLength))
      yield name.violation(`The name must be a DNS-1035 label of at most ${maxLength} characters.`);
    const datasetNamespace = resource.props.at("spec.dataset.namespace");
    if (namespace !== undefined && datasetNamespace.isSet && datasetNamespace.isNot(namespace))
      yield datasetNamespace.violation("The Dataset is in a different namespace.");
  },
};
