import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksPrivateCluster: ResourceRule = {
  id: "aks-private-cluster",
  level: "advisory",
  severity: "low",
  reason: "Only its authorized IP ranges keep the internet from reaching a public API server.",
  fix:
    "Set apiServerAccessProfile.enablePrivateCluster to true when you create the cluster, " +
    "and connect from a peered virtual network.",
  covers: ["CKV_AZURE_115"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const isPrivate = props.at("apiServerAccessProfile.enablePrivateCluster");
    if (isPrivate.isNotOn) yield isPrivate.violation("The API server has a public endpoint.");
  },
};
