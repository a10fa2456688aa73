import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const slurmProbes: ResourceRule = {
  id: "slurm-probes",
  level: "advisory",
  severity: "low",
  reason: 'Soperator adds no probes, so "available" means only that a container has started.',
  fix: "Add a readiness probe on the daemon's port.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const daemons = [
      role(cluster, "login.sshd"),
      ...(role(cluster, "accounting.enabled").isOn ? [role(cluster, "accounting.slurmdbd")] : []),
    ];
    for (const probe of daemons.map((daemon) => daemon.at("readinessProbe")))
      if (probe.isEmpty) yield probe.violation("There is no readiness probe.");
  },
};
