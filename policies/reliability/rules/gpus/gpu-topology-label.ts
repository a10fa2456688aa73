import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { selectedPool } from "../../../reading/aks";
import { clusterOf, hasGpus } from "../../../reading/slurm";

export const gpuTopologyLabel: StackRule = {
  id: "gpu-topology-label",
  level: "mandatory",
  severity: "high",
  reason: "A GPU worker gives up after three minutes unless its node has a topology label.",
  fix: "Label the pool topology.nebius.com/tier-1, with its name as the value.",
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    const selector = set.props.at("spec.nodeSelector");
    const labels = selectedPool(selector, inventory)?.at("nodeLabels");
    const hasTopology = clusterOf(set, inventory)?.props.at("spec.slurmConfig.topologyPlugin").isNot("") ?? true;
    if (
      hasGpus(set) &&
      hasTopology &&
      labels &&
      !labels.isUnknown &&
      !labels.members().some(({ key }) => key.endsWith("/tier-1"))
    ) {
      yield selector.violation("The pool has no topology label.");
    }
  },
};
