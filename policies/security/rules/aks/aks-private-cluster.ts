import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const aksPrivateCluster: ResourceRule = {
  id: "aks-private-cluster",
  level: "advisory",
  severity: "low",
  reason: "A public API server depends on its list of addresses alone.",
  fix: "Make the cluster private when it is created, and reach it through a peered network.",
  covers: ["CKV_AZURE_115"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const isPrivate = props.at("apiServerAccessProfile.enablePrivateCluster");
    if (isPrivate.isNotOn) yield isPrivate.violation("The API server has a public address.");
  },
};
