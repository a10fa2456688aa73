import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { coversInternet } from "../../../reading/network";

export const aksApiAccess: ResourceRule = {
  id: "aks-api-access",
  level: "mandatory",
  severity: "critical",
  reason: "By default, the API server of an AKS cluster is reachable from the whole internet.",
  fix:
    "In apiServerAccessProfile, set enablePrivateCluster to true, " +
    "or list only your own IP ranges in authorizedIPRanges.",
  covers: ["Azure.AKS.AuthorizedIPs", "CKV_AZURE_6"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const access = props.at("apiServerAccessProfile");
    if (!access.at("enablePrivateCluster").isNotOn) return;
    const ranges = access.at("authorizedIPRanges");
    if (ranges.isEmpty) yield ranges.violation("The API server is public and has no authorized IP ranges.");
    for (const range of ranges.items())
      if (coversInternet(range.text() ?? "")) yield range.violation("This range opens the API server to the internet.");
  },
};
