import { SOPERATOR } from "../../../../components/catalog/soperator";
import { sum } from "../../../../components/util/collections";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { nodeSetsOf } from "../../../reading/slurm";

export const slurmNodeLimit: StackRule = {
  id: "slurm-node-limit",
  level: "mandatory",
  severity: "medium",
  reason:
    "Soperator sets MaxNodeCount to 1024, and slurmctld fails to start when slurm.conf defines more nodes than that.",
  fix: "Reduce the NodeSets' replicas, or raise MaxNodeCount in customSlurmConfig.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const customConfig = cluster.props.at("spec.customSlurmConfig");
    const nodes = sum(nodeSetsOf(cluster, inventory).map(({ props }) => props.at("spec.replicas").number(1) || 0));
    if (nodes > SOPERATOR.maxNodes && !customConfig.isUnknown && !customConfig.matches(/MaxNodeCount=/i))
      yield customConfig.violation(`The NodeSets have ${nodes} replicas in total, which exceeds MaxNodeCount.`);
  },
};
