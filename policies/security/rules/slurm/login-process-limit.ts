import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { mayMount, role } from "../../../reading/slurm";

/** A user can raise a soft limit. */
const HARD_LIMIT = /^[ \t]*[^#\s]+[ \t]+(hard|-)[ \t]+nproc[ \t]+\d/m;

export const loginProcessLimit: ResourceRule = {
  id: "login-process-limit",
  level: "advisory",
  severity: "medium",
  reason:
    "Neither Soperator nor AKS limits processes, so one user's runaway fork stops login, and whatever shares its node.",
  fix: "Set a hard nproc limit, such as 4096, in login's sshd.securityLimitsConfig.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const limits = role(cluster, "login.sshd.securityLimitsConfig");
    if (!limits.mayContain(HARD_LIMIT) && !mayMount(cluster, /^\/etc\/security(\/|$)/))
      yield limits.violation("A user may start any number of processes on login.");
  },
};
