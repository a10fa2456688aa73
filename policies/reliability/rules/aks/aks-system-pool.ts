import { AKS } from "../../../../components/catalog/aks";
import { findVmSize } from "../../../../components/catalog/vm-sizes";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

const MIN_PODS = 30;

export const aksSystemPool: ResourceRule = {
  id: "aks-system-pool",
  level: "mandatory",
  severity: "high",
  reason:
    "AKS requires a system node pool of at least two regular-priority nodes, each with 4 vCPUs and room for 30 pods.",
  fix:
    "Give the system node pool two or more nodes, a vmSize with at least 4 vCPUs that is not B-series, maxPods of " +
    "at least 30, and scaleSetPriority Regular.",
  covers: ["Azure.AKS.MinNodeCount"],
  kinds: POOL_KINDS,
  *check(resource) {
    const { nodes, vCpus } = AKS.minSystemPool;
    for (const pool of poolsOf(resource).filter((candidate) => candidate.at("mode").is("System"))) {
      const count = pool.at(pool.at("enableAutoScaling").isOn ? "minCount" : "count");
      const size = pool.at("vmSize");
      if (count.number(1) < nodes) yield count.violation(`A system node pool needs at least ${nodes} nodes.`);
      if (size.matches(/^Standard_B/i) || (findVmSize(size.text() ?? "")?.vCpus ?? vCpus) < vCpus)
        yield size.violation(`A system node pool needs at least ${vCpus} vCPUs per node, and cannot use B-series VMs.`);
      if (pool.at("maxPods").number() < MIN_PODS)
        yield pool.at("maxPods").violation(`A system node pool needs maxPods of at least ${MIN_PODS}.`);
      if (pool.at("scaleSetPriority").is("Spot"))
        yield pool.at("scaleSetPriority").violation("A system node pool cannot use Spot VMs.");
    }
  },
};
