import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clusterOf, subMountsOf } from "../../../reading/slurm";

export const jailMountsEverywhere: StackRule = {
  id: "jail-mounts-everywhere",
  level: "advisory",
  severity: "medium",
  reason:
    "Each node set has its own list of mounts. Where one is missing, jobs write into the jail's empty folder of that name.",
  fix: "Repeat every mount of login on the node set.",
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    const cluster = clusterOf(set, inventory);
    const paths = subMountsOf(set).map((mount) => mount.at("mountPath"));
    for (const wanted of (cluster ? subMountsOf(cluster) : []).flatMap((mount) => mount.at("mountPath").text() ?? [])) {
      if (paths.every((path) => path.isNot(wanted)))
        yield set.props
          .at("spec.slurmd.volumes.jailSubMounts")
          .violation(`Login has ${wanted}, and these workers do not.`);
    }
  },
};
