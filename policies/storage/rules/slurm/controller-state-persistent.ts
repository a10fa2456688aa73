import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role, sourceOf } from "../../../reading/slurm";

export const controllerStatePersistent: ResourceRule = {
  id: "controller-state-persistent",
  level: "mandatory",
  severity: "high",
  reason: "The controller's spool holds the queue. On a pod's or a node's own disk, a restart forgets every job.",
  fix: "Back the spool with a claim.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const source = sourceOf(cluster, role(cluster, "controller.volumes.spool"));
    for (const local of source ? [source.at("emptyDir"), source.at("hostPath")] : []) {
      if (local.isSet) yield local.violation("The controller's state does not outlive its pod or node.");
    }
  },
};
