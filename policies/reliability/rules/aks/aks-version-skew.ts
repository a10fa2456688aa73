import { versionSkew } from "../../../../components/catalog/aks";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { allPoolsOf, poolNameField } from "../../../reading/aks";

export const aksVersionSkew: StackRule = {
  id: "aks-version-skew",
  level: "mandatory",
  severity: "high",
  reason: "AKS refuses a pool that is newer than the control plane, or far behind it.",
  fix: "Upgrade the control plane first, and the pools before it is four minor versions ahead.",
  kinds: [Kind.ManagedCluster],
  *checkAmong(cluster, inventory) {
    const version = cluster.props.at("kubernetesVersion");
    for (const pool of allPoolsOf(cluster, inventory)) {
      const skew = versionSkew(pool.at("orchestratorVersion").text() ?? "", version.text() ?? "");
      if (skew) yield version.violation(`${skew} See ${poolNameField(pool).text() ?? "the pools"}.`);
    }
  },
};
