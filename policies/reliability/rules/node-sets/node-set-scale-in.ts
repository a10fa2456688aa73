import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { clusterOf, partitionsOf } from "../../../reading/slurm";

/** Soperator's default is some thirty years. */
const NEVER_SECONDS = 1_000_000_000;

export const nodeSetScaleIn: StackRule = {
  id: "node-set-scale-in",
  level: "advisory",
  severity: "medium",
  reason: "Slurm never powers an idle worker down by default, and the cluster autoscaler may evict a busy one.",
  fix: 'Set slurmConfig.suspendTime on the cluster, and cluster-autoscaler.kubernetes.io/safe-to-evict: "false" in workerAnnotations.',
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    const [scales, cluster] = [set.props.at("spec.ephemeralNodes"), clusterOf(set, inventory)];
    if (!scales.isOn) return;
    const evictable = set.props.at("spec.workerAnnotations").member("cluster-autoscaler.kubernetes.io/safe-to-evict");
    if (evictable.isNot("false")) yield evictable.violation("The autoscaler may evict a busy worker.");
    if (!cluster || partitionsOf(cluster).some((partition) => partition.at("config").matches(/SuspendTime=/i))) return;
    if (cluster.props.at("spec.slurmConfig.suspendTime").number(NEVER_SECONDS) >= NEVER_SECONDS)
      yield scales.violation("Idle workers are never powered down.");
  },
};
