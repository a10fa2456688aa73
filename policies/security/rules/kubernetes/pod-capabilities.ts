import type { ResourceRule } from "../../../engine/rule";
import { confinableContainers, POD_KINDS } from "../../../reading/pods";

export const podCapabilities: ResourceRule = {
  id: "pod-capabilities",
  level: "advisory",
  severity: "low",
  reason:
    "A container keeps the runtime's default Linux capabilities, such as NET_RAW and SETUID, which few workloads " +
    "need and an attacker can use.",
  fix:
    "Set securityContext.capabilities.drop to [ALL] on the container, " +
    "and list those that it needs in capabilities.add.",
  kinds: POD_KINDS,
  *check(resource) {
    for (const { container } of confinableContainers(resource)) {
      const dropped = container.at("capabilities.drop");
      if (dropped.isEmpty) yield dropped.violation("The container drops no Linux capabilities.");
    }
  },
};
