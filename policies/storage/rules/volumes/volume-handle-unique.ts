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
    "The kubelet takes two volumes with one handle for the same mount, so a pod gets the wrong folder or never starts.",
  fix: "Give each volume its own handle. For Azure Files, append ##<name>.",
  kinds: [Kind.Volume],
  *checkAmong(volume, inventory) {
    const [first] = inventory.where(Kind.Volume, handleOf, handleOf(volume));
    if (first && first.id !== volume.id)
      yield volume.props.at("spec.csi.volumeHandle").violation(`${first.name} has this handle too.`);
  },
};
