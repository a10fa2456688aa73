import type { ResourceRule } from "../../../engine/rule";
import { confinableContainers, POD_KINDS } from "../../../reading/pods";

export const podSeccomp: ResourceRule = {
  id: "pod-seccomp",
  level: "advisory",
  severity: "medium",
  reason: "Kubernetes applies no seccomp profile by default, so a container may make any system call.",
  fix:
    "Set seccompProfile.type to RuntimeDefault in the pod's security context, " +
    "and do not override it with Unconfined.",
  kinds: POD_KINDS,
  *check(resource) {
    const unconfined = confinableContainers(resource)
      .map(({ pod, container }) => (container.at("seccompProfile").exists ? container : pod).at("seccompProfile.type"))
      .filter((type) => type.isNot("RuntimeDefault", "Localhost"));
    // Containers that inherit the pod's profile share one finding.
    for (const type of new Map(unconfined.map((field) => [field.path.join("."), field])).values())
      yield type.violation("A container runs without a seccomp profile.");
  },
};
