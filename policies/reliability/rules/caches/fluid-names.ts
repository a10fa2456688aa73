import { FLUID } from "../../../../components/catalog/fluid";
import { Kind } from "../../../engine/kinds";
import { namespaceOf } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";

export const fluidNames: ResourceRule = {
  id: "fluid-names",
  level: "mandatory",
  severity: "medium",
  reason: "Fluid derives the names of workloads and volumes from these, and checks them only when it reconciles.",
  fix: "Use up to 45 lower-case letters, digits and hyphens, starting with a letter, and load a Dataset from its own namespace.",
  kinds: [Kind.Dataset, Kind.AlluxioRuntime, Kind.DataLoad],
  *check(resource) {
    const [name, namespace] = [resource.props.at("metadata.name"), namespaceOf(resource)];
    const maxLength =
      resource.kind === Kind.DataLoad
        ? 46
        : Math.min(FLUID.maxNameLength, FLUID.maxNameWithNamespace - (namespace?.length ?? 0));
    if (name.isSet && (!name.matches(/^[a-z][a-z0-9-]*$/) || (name.text() ?? "").length > maxLength))
      yield name.violation("Fluid cannot derive its names from this.");
    const target = resource.props.at("spec.dataset.namespace");
    if (namespace !== undefined && target.isSet && target.isNot(namespace))
      yield target.violation("The Dataset is in another namespace.");
  },
};
