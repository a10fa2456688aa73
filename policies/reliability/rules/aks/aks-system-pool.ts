import { AKS } from "../../../../components/catalog/aks";
import { findVmSize } from "../../../../components/catalog/vm-sizes";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

export const aksSystemPool: ResourceRule = {
  id: "aks-system-pool",
  level: "mandatory",
  severity: "high",
  reason: "AKS's own pods need a pool of two or more regular nodes, each with 4 vCPUs and room for 30 pods.",
  fix: "Give the system pool such nodes, and no B-series or spot VMs.",
  covers: ["Azure.AKS.MinNodeCount"],
  kinds: POOL_KINDS,
  *check(resource) {
    const { nodes, vCpus } = AKS.minSystemPool;
    for (const pool of poolsOf(resource).filter((candidate) => candidate.at("mode").is("System"))) {
      const [count, size] = [pool.at(pool.at("enableAutoScaling").isOn ? "minCount" : "count"), pool.at("vmSize")];
      if (count.number(1) < nodes) yield count.violation("One node is not enough.");
      if (size.matches(/^Standard_B/i) || (findVmSize(size.text() ?? "")?.vCpus ?? vCpus) < vCpus)
        yield size.violation("This size is too weak.");
      if (pool.at("maxPods").number() < 30) yield pool.at("maxPods").violation("These are too few pods.");
      if (pool.at("scaleSetPriority").is("Spot"))
        yield pool.at("scaleSetPriority").violation("A system pool cannot be spot.");
    }
  },
};
