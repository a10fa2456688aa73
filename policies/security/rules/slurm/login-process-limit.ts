import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mayMount, role } from "../../../reading/slurm";

/** A line of limits.conf with a hard limit on processes. A soft limit does not count, because users can raise it. */
const HARD_LIMIT = /^[ \t]*[^#\s]+[ \t]+(hard|-)[ \t]+nproc[ \t]+\d/m;

export const loginProcessLimit: ResourceRule = {
  id: "login-process-limit",
  level: "advisory",
  severity: "medium",
  reason:
    "Neither Soperator nor AKS limits the number of processes, so one user's fork bomb takes down the login pod and " +
    "the other pods on its node.",
  fix: "Add a hard nproc limit, such as `* hard nproc 4096`, to login.sshd.securityLimitsConfig.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const limits = role(cluster, "login.sshd.securityLimitsConfig");
    if (!limits.mayContain(HARD_LIMIT) && !mayMount(cluster, /^\/etc\/security(\/|$)/))
      yield limits.violation("Users can start an unlimited number of processes on the login nodes.");
  },
};
