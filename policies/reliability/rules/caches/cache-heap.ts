import { GIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const cacheHeap: ResourceRule = {
  id: "cache-heap",
  level: "advisory",
  severity: "medium",
  reason: "Fluid gives Alluxio heaps of 12 GB and more whatever its pod's limit, so the pod is killed once it is busy.",
  fix: "Set -Xmx in the jvmOptions of each part that has a memory limit.",
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    for (const part of ["master", "worker", "fuse"].map((key) => props.at("spec").member(key))) {
      const options = part.at("jvmOptions");
      const hasHeap = [...options.items(), ...props.at("spec.jvmOptions").items()].some(
        (option) => option.isUnknown || option.matches(/^-Xmx/),
      );
      if (!hasHeap && part.at("resources.limits.memory").quantity() < 12 * GIB)
        yield options.violation("The default heap is above the limit.");
    }
  },
};
