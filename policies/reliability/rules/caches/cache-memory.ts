import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const cacheMemory: ResourceRule = {
  id: "cache-memory",
  level: "mandatory",
  severity: "high",
  reason: "Fluid adds a MEM tier's quota to the worker's memory request, and fails if that passes the limit.",
  fix: "Lower the quota, raise worker.resources.limits.memory, or cache on SSD.",
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    const limit = props.at("spec.worker.resources.limits.memory").quantity();
    for (const level of props.at("spec.tieredstore.levels").items()) {
      if (level.at("mediumtype").is("MEM") && level.at("quota").quantity() > limit)
        yield level.at("quota").violation("This is more than the worker's memory limit.");
    }
  },
};
