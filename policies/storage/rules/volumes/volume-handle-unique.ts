import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

function handleOf({ props }: Resource): string | undefined {
  return props.at("spec.csi.volumeHandle").text();
}

export const volumeHandleUnique: StackRule = {
  id: "volume-handle-unique",
  level: "mandatory",
  severity: "high",
  reason:
    "The kubelet treats PersistentVolumes with the same volumeHandle as one mount, " +
    "so a pod gets the wrong directory or never starts.",
  fix: "Give each PersistentVolume a unique spec.csi.volumeHandle. For Azure Files, append ##<name> to it.",
  kinds: [Kind.Volume],
  *checkAmong(volume, inventory) {
    const [first] = inventory.where(Kind.Volume, handleOf, handleOf(volume));
    if (first && first.id !== volume.id)
      yield volume.props
        .at("spec.csi.volumeHandle")
        .violation(`The PersistentVolume ${first.name} has the same volumeHandle.`);
  },
};
