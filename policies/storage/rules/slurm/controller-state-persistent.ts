import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role, sourceOf } from "../../../reading/slurm";

export const controllerStatePersistent: ResourceRule = {
  id: "controller-state-persistent",
  level: "mandatory",
  severity: "high",
  reason:
    "The spool volume of slurmctld (StateSaveLocation) holds the job queue. On an emptyDir or hostPath volume, every " +
    "job is lost when the pod is replaced or moves.",
  fix: "Point controller.volumes.spool at an entry of spec.volumeSources that has a persistentVolumeClaim.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const source = sourceOf(cluster, role(cluster, "controller.volumes.spool"));
    for (const local of source ? [source.at("emptyDir"), source.at("hostPath")] : []) {
      if (local.isSet) yield local.violation("The saved state of slurmctld is lost with its pod or node.");
    }
  },
};
