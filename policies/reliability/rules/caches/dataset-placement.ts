import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const datasetPlacement: ResourceRule = {
  id: "dataset-placement",
  level: "advisory",
  severity: "low",
  reason: "By default a node caches only one Dataset, so a second one's workers find no node.",
  fix: "Set placement to Shared.",
  kinds: [Kind.Dataset],
  remediable: true,
  *check({ props }) {
    if (props.at("spec.placement").isNot("Shared"))
      yield props.at("spec.placement").violation("The Dataset takes its nodes for itself.", "Shared");
  },
};
