import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const datasetPlacement: ResourceRule = {
  id: "dataset-placement",
  level: "advisory",
  severity: "low",
  reason:
    "With Fluid's default placement, Exclusive, a node caches only one Dataset, so the cache workers of a second " +
    "Dataset cannot be scheduled there.",
  fix: "Set spec.placement to Shared.",
  kinds: [Kind.Dataset],
  remediable: true,
  *check({ props }) {
    if (props.at("spec.placement").isNot("Shared"))
      yield props.at("spec.placement").violation("The Dataset uses its cache nodes exclusively.", "Shared");
  },
};
