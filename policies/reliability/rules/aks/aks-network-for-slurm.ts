import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";

export const aksNetworkForSlurm: StackRule = {
  id: "aks-network-for-slurm",
  level: "advisory",
  severity: "medium",
  reason: "Slurm needs its clients' source addresses kept, and Soperator is tested only on Cilium without kube-proxy.",
  fix: "Set networkProfile.networkDataplane to cilium when the cluster is created.",
  kinds: [Kind.ManagedCluster],
  *checkAmong({ props }, inventory) {
    const dataplane = props.at("networkProfile.networkDataplane");
    const hasOwnPlugin = props.at("networkProfile.networkPlugin").is("none");
    if (inventory.all(Kind.SlurmCluster).length > 0 && !hasOwnPlugin && dataplane.isNot("cilium"))
      yield dataplane.violation("The cluster does not run Cilium.");
  },
};
