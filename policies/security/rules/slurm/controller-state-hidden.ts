import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { claimNameOf, role, sourceOf, subMountsOf } from "../../../reading/slurm";

export const controllerStateHidden: ResourceRule = {
  id: "controller-state-hidden",
  level: "mandatory",
  severity: "high",
  reason:
    "The spool volume of slurmctld (StateSaveLocation) holds the script and environment of every job, " +
    "in a directory that all users can read.",
  fix: "Put controller.volumes.spool on a PersistentVolumeClaim that no entry of jailSubMounts uses.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const stateClaim = claimNameOf(sourceOf(cluster, role(cluster, "controller.volumes.spool")));
    for (const mount of subMountsOf(cluster).filter((candidate) => candidate.at("subPath").isEmpty)) {
      if (stateClaim && claimNameOf(sourceOf(cluster, mount)) === stateClaim)
        yield mount.violation("This mount lets users read the saved state of slurmctld.");
    }
  },
};
