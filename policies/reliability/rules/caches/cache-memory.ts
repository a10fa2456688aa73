import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const cacheMemory: ResourceRule = {
  id: "cache-memory",
  level: "mandatory",
  severity: "high",
  reason:
    "Fluid adds the quota of a MEM tier to the Alluxio worker's memory request, and fails when the request exceeds " +
    "the memory limit.",
  fix: "Lower the tier's quota, raise worker.resources.limits.memory, or set mediumtype to SSD.",
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    const limit = props.at("spec.worker.resources.limits.memory").quantity();
    for (const level of props.at("spec.tieredstore.levels").items()) {
      if (level.at("mediumtype").is("MEM") && level.at("quota").quantity() > limit)
        yield level.at("quota").violation("The quota of this MEM tier exceeds the worker's memory limit.");
    }
  },
};
