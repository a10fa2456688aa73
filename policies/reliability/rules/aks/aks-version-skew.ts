import { versionSkewReason } from "../../../../components/catalog/aks";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { allPoolsOf, poolNameField } from "../../../reading/aks";

export const aksVersionSkew: StackRule = {
  id: "aks-version-skew",
  level: "mandatory",
  severity: "high",
  reason:
    "AKS rejects a node pool whose Kubernetes version is newer than the control plane's, or more than three minor " +
    "versions older.",
  fix:
    "Upgrade the cluster's kubernetesVersion first, and raise each node pool's orchestratorVersion before it falls " +
    "four minor versions behind.",
  kinds: [Kind.ManagedCluster],
  *checkAmong(cluster, inventory) {
    const version = cluster.props.at("kubernetesVersion");
    for (const pool of allPoolsOf(cluster, inventory)) {
      const skew = versionSkewReason(pool.at("orchestratorVersion").text() ?? "", version.text() ?? "");
      if (skew)
        yield version.violation(
          `${skew} Check the orchestratorVersion of ${poolNameField(pool).text() ?? "each node pool"}.`,
        );
    }
  },
};
