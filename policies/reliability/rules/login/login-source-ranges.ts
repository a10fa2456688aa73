import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const loginSourceRanges: ResourceRule = {
  id: "login-source-ranges",
  level: "advisory",
  severity: "medium",
  reason:
    "Soperator sets the login Service's source ranges once, and ignores every later edit, so a removed address keeps its access.",
  fix: "Limit the addresses with the annotation service.beta.kubernetes.io/azure-allowed-ip-ranges, or in the subnet's security group.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const ranges = role(cluster, "login.sshdServiceLoadBalancerSourceRanges");
    if (ranges.isSet && !ranges.isEmpty) yield ranges.violation("Edits of this list have no effect.");
  },
};
