import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const slurmLoginService: ResourceRule = {
  id: "slurm-login-service",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator accepts only a LoadBalancer, or a NodePort with an explicit port, as the login Service, and reports " +
    "the error only in its own log.",
  fix: "Set sshdServiceType to LoadBalancer, or to NodePort with an sshdServiceNodePort from 30000 to 32768.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const type = role(cluster, "login.sshdServiceType");
    const port = role(cluster, "login.sshdServiceNodePort");
    if (type.isNot("LoadBalancer", "NodePort")) yield type.violation("Soperator does not support this Service type.");
    if (type.is("NodePort") && (port.number(0) < 30_000 || port.number() > 32_768))
      yield port.violation("sshdServiceNodePort is missing or out of range.");
  },
};
