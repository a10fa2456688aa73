import type { ResourceRule } from "../../../engine/rule";
import { confinableContainers, POD_KINDS } from "../../../reading/pods";

export const podCapabilities: ResourceRule = {
  id: "pod-capabilities",
  level: "advisory",
  severity: "low",
  reason:
    "A container keeps the runtime's default capabilities, such as NET_RAW and SETUID, which few need and an intruder can use.",
  fix: "Set capabilities.drop to ALL in the container's security context, and add back those that it needs.",
  kinds: POD_KINDS,
  *check(resource) {
    for (const { container } of confinableContainers(resource)) {
      const dropped = container.at("capabilities.drop");
      if (dropped.isEmpty) yield dropped.violation("The container drops no capability.");
    }
  },
};
