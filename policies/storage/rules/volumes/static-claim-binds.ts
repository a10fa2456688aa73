import { Kind } from "../../../engine/kinds";
import { objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const staticClaimBinds: StackRule = {
  id: "static-claim-binds",
  level: "mandatory",
  severity: "high",
  reason:
    "A PersistentVolumeClaim stays Pending if the PersistentVolume that it names has another storage class, lacks an " +
    "access mode or is too small.",
  fix:
    'Set the same storageClassName on the claim and the volume ("" for none), and request only access modes and ' +
    "capacity that the volume has.",
  kinds: [Kind.Claim],
  *checkAmong({ props }, inventory) {
    const [volume] = inventory.where(Kind.Volume, objectName, props.at("spec.volumeName").text());
    if (!volume) return;
    const claimSpec = props.at("spec");
    const volumeSpec = volume.props.at("spec");
    const className = claimSpec.at("storageClassName");
    const offeredClass = volumeSpec.at("storageClassName").text("");
    // A claim without a class gets the cluster's default class, which can match only a volume that has a class.
    const differs = className.isAbsent
      ? offeredClass === ""
      : offeredClass !== undefined && className.isNot(offeredClass);
    if (differs) yield className.violation("The claim's storage class differs from that of its PersistentVolume.");
    const offeredModes = volumeSpec.at("accessModes");
    for (const mode of claimSpec.at("accessModes").items()) {
      if (offeredModes.isWhole && mode.isNot(...offeredModes.texts()))
        yield mode.violation("The PersistentVolume does not have this access mode.");
    }
    const request = claimSpec.at("resources.requests.storage");
    if (request.quantity() > volumeSpec.at("capacity.storage").quantity())
      yield request.violation("The claim requests more than the PersistentVolume's capacity.");
  },
};
