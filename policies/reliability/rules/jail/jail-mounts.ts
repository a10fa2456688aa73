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
    "A mount in the jail that takes the name of one of Soperator's volumes, or has no single source, keeps the pods from being created.",
  fix: "Rename the mount, and give it exactly one source.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  *check(resource) {
    const mounts = subMountsOf(resource).filter(({ isSet }) => isSet);
    const sourceKey = resource.kind === Kind.NodeSet ? "volumeSource" : "volumeSourceName";
    for (const mount of mounts) {
      if (mount.at("name").is(...SOPERATOR.ownVolumes))
        yield mount.at("name").violation("Soperator has a volume of this name.");
      if (mount.at(sourceKey).exists === mount.at("volumeClaimTemplateSpec").exists)
        yield mount.violation("The mount has no source, or two.");
    }
    const paths = mounts.map((mount) => mount.at("mountPath")).filter(({ isSet }) => isSet);
    for (const [repeat] of repeats(paths, (path) => path.text() ?? ""))
      yield repeat.violation("Another mount has this path.");
  },
};
