import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

export const aksSystemPoolReserved: ResourceRule = {
  id: "aks-system-pool-reserved",
  level: "advisory",
  severity: "low",
  reason: "Other pods on the system pool can starve the cluster's DNS.",
  fix: "Taint the system pool with CriticalAddonsOnly=true:NoSchedule.",
  covers: ["CKV_AZURE_232"],
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource).filter((candidate) => candidate.at("mode").is("System"))) {
      const taints = pool.at("nodeTaints");
      if (taints.isWhole && !taints.texts().some((taint) => taint.startsWith("CriticalAddonsOnly")))
        yield taints.violation("Any pod may run here.");
    }
  },
};
