import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const cacheFuseCpu: ResourceRule = {
  id: "cache-fuse-cpu",
  level: "mandatory",
  severity: "high",
  reason:
    "Fluid turns a missing CPU limit of the FUSE pod into 0, so Kubernetes refuses its CPU request, and the Dataset never binds.",
  fix: "Remove the CPU request, or give a CPU limit too.",
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    const resources = props.at("spec.fuse.resources");
    const request = resources.at("requests.cpu");
    if (request.quantity() > 0 && resources.at("limits.memory").isSet && resources.at("limits.cpu").isAbsent)
      yield request.violation("There is a memory limit, but no CPU limit.");
  },
};
