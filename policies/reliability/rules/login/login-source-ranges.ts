import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const loginSourceRanges: ResourceRule = {
  id: "login-source-ranges",
  level: "advisory",
  severity: "medium",
  reason:
    "Soperator sets the login Service's loadBalancerSourceRanges only when it creates the Service, so an address " +
    "that is later removed from the list keeps its access.",
  fix:
    "Restrict access with the Service annotation service.beta.kubernetes.io/azure-allowed-ip-ranges, or with the " +
    "subnet's network security group.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const ranges = role(cluster, "login.sshdServiceLoadBalancerSourceRanges");
    if (ranges.isSet && !ranges.isEmpty)
      yield ranges.violation("Soperator ignores changes to this list after it creates the Service.");
  },
};
