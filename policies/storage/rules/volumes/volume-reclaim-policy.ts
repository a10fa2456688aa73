import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const volumeReclaimPolicy: ResourceRule = {
  id: "volume-reclaim-policy",
  level: "mandatory",
  severity: "critical",
  reason: "With the policy Delete, removing a claim deletes the share or disk behind it.",
  fix: "Set persistentVolumeReclaimPolicy to Retain.",
  kinds: [Kind.Volume],
  remediable: true,
  *check({ props }) {
    const policy = props.at("spec.persistentVolumeReclaimPolicy");
    if (policy.is("Delete", "Recycle")) yield policy.violation("The data goes with the claim.", "Retain");
  },
};
