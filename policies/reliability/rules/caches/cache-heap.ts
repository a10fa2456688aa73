import { GIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

const COMPONENTS = ["master", "worker", "fuse"];
const SMALLEST_DEFAULT_HEAP_BYTES = 12 * GIB;

export const cacheHeap: ResourceRule = {
  id: "cache-heap",
  level: "advisory",
  severity: "medium",
  reason:
    "Fluid gives each Alluxio component a JVM heap of 12 GB or more regardless of its memory limit, so the pod is " +
    "OOM-killed under load.",
  fix: "Set -Xmx in the jvmOptions of each component (master, worker and fuse) that has a memory limit.",
  kinds: [Kind.AlluxioRuntime],
  *check({ props }) {
    for (const component of COMPONENTS.map((key) => props.at("spec").member(key))) {
      const options = component.at("jvmOptions");
      const hasHeap = [...options.items(), ...props.at("spec.jvmOptions").items()].some(
        (option) => option.isUnknown || option.matches(/^-Xmx/),
      );
      if (!hasHeap && component.at("resources.limits.memory").quantity() < SMALLEST_DEFAULT_HEAP_BYTES)
        yield options.violation(`Fluid's default JVM heap is larger than the memory limit of ${component.key}.`);
    }
  },
};
