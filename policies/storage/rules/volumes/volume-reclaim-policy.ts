import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const volumeReclaimPolicy: ResourceRule = {
  id: "volume-reclaim-policy",
  level: "mandatory",
  severity: "critical",
  reason:
    "With the reclaim policy Delete or Recycle, " +
    "deleting a PersistentVolumeClaim destroys the data on the share or disk behind it.",
  fix: "Set spec.persistentVolumeReclaimPolicy to Retain.",
  kinds: [Kind.Volume],
  remediable: true,
  *check({ props }) {
    const policy = props.at("spec.persistentVolumeReclaimPolicy");
    if (policy.is("Delete", "Recycle"))
      yield policy.violation("The volume's data is deleted with its PersistentVolumeClaim.", "Retain");
  },
};
