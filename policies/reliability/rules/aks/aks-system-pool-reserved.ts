import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

export const aksSystemPoolReserved: ResourceRule = {
  id: "aks-system-pool-reserved",
  level: "advisory",
  severity: "low",
  reason: "Application pods on the system node pool can starve CoreDNS and other system pods of CPU and memory.",
  fix: "Add CriticalAddonsOnly=true:NoSchedule to the system node pool's nodeTaints.",
  covers: ["CKV_AZURE_232"],
  kinds: POOL_KINDS,
  *check(resource) {
    for (const pool of poolsOf(resource).filter((candidate) => candidate.at("mode").is("System"))) {
      const taints = pool.at("nodeTaints");
      if (taints.isWhole && !taints.texts().some((taint) => taint.startsWith("CriticalAddonsOnly")))
        yield taints.violation("Application pods can be scheduled on this system node pool.");
    }
  },
};
