import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { selectedPool } from "../../../reading/aks";
import { clusterOf, hasGpus } from "../../../reading/slurm";

export const gpuTopologyLabel: StackRule = {
  id: "gpu-topology-label",
  level: "mandatory",
  severity: "high",
  reason: "A GPU worker waits for a topology label on its Kubernetes node, and fails after three minutes without one.",
  fix: "Add topology.nebius.com/tier-1 to the node pool's nodeLabels, with the node pool's name as its value.",
  kinds: [Kind.NodeSet],
  *checkAmong(nodeSet, inventory) {
    const selector = nodeSet.props.at("spec.nodeSelector");
    const labels = selectedPool(selector, inventory)?.at("nodeLabels");
    const hasTopology = clusterOf(nodeSet, inventory)?.props.at("spec.slurmConfig.topologyPlugin").isNot("") ?? true;
    if (!hasGpus(nodeSet) || !hasTopology || !labels || labels.isUnknown) return;
    if (!labels.members().some(({ key }) => key.endsWith("/tier-1")))
      yield selector.violation("The selected node pool has no tier-1 topology label.");
  },
};
