import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { claimNameOf, role, sourceOf, subMountsOf } from "../../../reading/slurm";

export const controllerStateHidden: ResourceRule = {
  id: "controller-state-hidden",
  level: "mandatory",
  severity: "high",
  reason: "The controller's spool holds every job's script and environment, and its folder is readable by all.",
  fix: "Keep the spool on a claim that no mount in the jail uses.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const stateClaim = claimNameOf(sourceOf(cluster, role(cluster, "controller.volumes.spool")));
    for (const mount of subMountsOf(cluster).filter((candidate) => candidate.at("subPath").isEmpty)) {
      if (stateClaim && claimNameOf(sourceOf(cluster, mount)) === stateClaim)
        yield mount.violation("Users can read the controller's state here.");
    }
  },
};
