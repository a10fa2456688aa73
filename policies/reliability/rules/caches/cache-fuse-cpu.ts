import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const cacheFuseCpu: ResourceRule = {
  id: "cache-fuse-cpu",
  level: "mandatory",
  severity: "high",
  reason:
    "When the FUSE pod has a memory limit but no CPU limit, Fluid sets the CPU limit to 0. Kubernetes then rejects " +
    "the pod's CPU request, and the Dataset is never bound.",
  fix: "In fuse.resources, remove requests.cpu or add limits.cpu.",
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    const resources = props.at("spec.fuse.resources");
    const request = resources.at("requests.cpu");
    if (request.quantity() > 0 && resources.at("limits.memory").isSet && resources.at("limits.cpu").isAbsent)
      yield request.violation("The FUSE pod has a CPU request and a memory limit, but no CPU limit.");
  },
};
