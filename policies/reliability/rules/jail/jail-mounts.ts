import { SOPERATOR } from "../../../../components/catalog/soperator";
import { repeats } from "../../../../components/util/collections";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { subMountsOf } from "../../../reading/slurm";

export const jailMounts: ResourceRule = {
  id: "jail-mounts",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator cannot create the pods when an entry of jailSubMounts has the name of one of its built-in volumes, " +
    "repeats a mountPath, or does not have exactly one volume source.",
  fix:
    "Give each mount a unique name and mountPath, and either a volumeClaimTemplateSpec or a volume source " +
    "(volumeSourceName in a SlurmCluster, volumeSource in a NodeSet).",
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  *check(resource) {
    const mounts = subMountsOf(resource).filter(({ isSet }) => isSet);
    const sourceKey = resource.kind === Kind.NodeSet ? "volumeSource" : "volumeSourceName";
    for (const mount of mounts) {
      if (mount.at("name").is(...SOPERATOR.ownVolumes))
        yield mount.at("name").violation("Soperator already uses this volume name.");
      if (mount.at(sourceKey).exists === mount.at("volumeClaimTemplateSpec").exists)
        yield mount.violation(`The mount must have exactly one of ${sourceKey} and volumeClaimTemplateSpec.`);
    }
    const paths = mounts.map((mount) => mount.at("mountPath")).filter(({ isSet }) => isSet);
    for (const [duplicate] of repeats(paths, (path) => path.text() ?? ""))
      yield duplicate.violation("Another mount has the same mountPath.");
  },
};
