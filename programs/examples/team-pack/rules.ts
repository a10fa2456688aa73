import { Kind } from "azure-slurm/policies";
import type { ResourceRule } from "azure-slurm/policies";

export const costCentreTag: ResourceRule = {
  id: "cost-centre-tag",
  level: "mandatory",
  severity: "low",
  reason: "Storage without a cost centre is billed to nobody.",
  fix: "Add the tag costCentre.",
  kinds: [Kind.StorageAccount],
  *check({ props }) {
    const tag = props.at("tags.costCentre");
    if (tag.isEmpty) yield tag.violation("The account has no cost centre.");
  },
};
