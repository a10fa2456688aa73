import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clusterOf, subMountsOf } from "../../../reading/slurm";

export const jailMountsEverywhere: StackRule = {
  id: "jail-mounts-everywhere",
  level: "advisory",
  severity: "medium",
  reason:
    "Each NodeSet has its own jailSubMounts. Where a mount is missing, jobs write to the empty directory at that " +
    "path in the jail, the root file system that all Slurm nodes share.",
  fix: "Add each of the login nodes' jailSubMounts to the NodeSet's slurmd.volumes.jailSubMounts.",
  kinds: [Kind.NodeSet],
  *checkAmong(nodeSet, inventory) {
    const cluster = clusterOf(nodeSet, inventory);
    const paths = subMountsOf(nodeSet).map((mount) => mount.at("mountPath"));
    for (const loginPath of (cluster ? subMountsOf(cluster) : []).flatMap(
      (mount) => mount.at("mountPath").text() ?? [],
    )) {
      if (paths.every((path) => path.isNot(loginPath)))
        yield nodeSet.props
          .at("spec.slurmd.volumes.jailSubMounts")
          .violation(`The login nodes mount ${loginPath}, but this NodeSet does not.`);
    }
  },
};
