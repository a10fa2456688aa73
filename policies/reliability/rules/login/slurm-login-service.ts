import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const slurmLoginService: ResourceRule = {
  id: "slurm-login-service",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator refuses a login Service that is neither a LoadBalancer nor a NodePort with its port, but only in its log.",
  fix: "Set sshdServiceType to LoadBalancer, or to NodePort with a port from 30000 to 32768.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const [type, port] = [role(cluster, "login.sshdServiceType"), role(cluster, "login.sshdServiceNodePort")];
    if (type.isNot("LoadBalancer", "NodePort")) yield type.violation("Soperator refuses this type.");
    if (type.is("NodePort") && (port.number(0) < 30_000 || port.number() > 32_768))
      yield port.violation("The port is missing or out of range.");
  },
};
