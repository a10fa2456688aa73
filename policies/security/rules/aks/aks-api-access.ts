import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { isEveryone } from "../../../reading/network";

export const aksApiAccess: ResourceRule = {
  id: "aks-api-access",
  level: "mandatory",
  severity: "critical",
  reason: "By default the whole internet can reach an API server.",
  fix: "Set enablePrivateCluster, or list your own addresses in authorizedIPRanges.",
  covers: ["Azure.AKS.AuthorizedIPs", "CKV_AZURE_6"],
  kinds: [Kind.ManagedCluster],
  *check({ props }) {
    const access = props.at("apiServerAccessProfile");
    if (!access.at("enablePrivateCluster").isNotOn) return;
    const ranges = access.at("authorizedIPRanges");
    if (ranges.isEmpty) yield ranges.violation("The API server is open to everyone.");
    for (const range of ranges.items())
      if (isEveryone(range.text() ?? "")) yield range.violation("This range admits the internet.");
  },
};
