import { GPU_RESOURCE } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { selectedPool, sizeOfPool, untoleratedTaints } from "../../../reading/aks";
import { seesWholeCluster } from "../../../reading/operators";

export const infinibandDriver: StackRule = {
  id: "infiniband-driver",
  level: "advisory",
  severity: "high",
  reason: "Without the InfiniBand driver on its nodes, a set's jobs fall back to Ethernet without notice.",
  fix: "Install the Network Operator, with a NicClusterPolicy that has an ofedDriver and tolerates the pool's taints.",
  kinds: [Kind.NodeSet],
  *checkAmong({ props }, inventory) {
    const selector = props.at("spec.nodeSelector");
    const pool = selectedPool(selector, inventory);
    if (!pool || !sizeOfPool(pool)?.infinibandLinks) return;
    const policy = inventory.all(Kind.NicPolicy).find((candidate) => candidate.props.at("spec.ofedDriver").exists);
    if (!policy && seesWholeCluster(inventory)) yield selector.violation("Nothing installs the InfiniBand driver.");
    // The driver tolerates the GPU taint by itself.
    for (const key of policy ? untoleratedTaints(pool, policy.props.at("spec.tolerations")) : [])
      if (key !== GPU_RESOURCE)
        yield selector.violation(`The InfiniBand driver does not tolerate the pool's taint ${key}.`);
  },
};
