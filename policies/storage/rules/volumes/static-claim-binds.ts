import { Kind } from "../../../engine/kinds";
import { objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const staticClaimBinds: StackRule = {
  id: "static-claim-binds",
  level: "mandatory",
  severity: "high",
  reason: "A claim that differs from its volume in class, access mode or size stays pending for ever.",
  fix: 'Give both the same storageClassName, "" if none, and ask for no more than the volume offers.',
  kinds: [Kind.Claim],
  *checkAmong({ props }, inventory) {
    const [volume] = inventory.where(Kind.Volume, objectName, props.at("spec.volumeName").text());
    if (!volume) return;
    const [ours, theirs] = [props.at("spec"), volume.props.at("spec")];
    const className = ours.at("storageClassName");
    const offeredClass = theirs.at("storageClassName").text("");
    // A claim that names no class gets the cluster's default, which the volume may or may not name.
    const differs = className.isAbsent
      ? offeredClass === ""
      : offeredClass !== undefined && className.isNot(offeredClass);
    if (differs) yield className.violation("The volume has another class.");
    const offeredModes = theirs.at("accessModes");
    for (const mode of ours.at("accessModes").items()) {
      if (offeredModes.isWhole && mode.isNot(...offeredModes.texts()))
        yield mode.violation("The volume lacks this mode.");
    }
    const request = ours.at("resources.requests.storage");
    if (request.quantity() > theirs.at("capacity.storage").quantity())
      yield request.violation("The volume is smaller.");
  },
};
