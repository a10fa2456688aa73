import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const slurmProbes: ResourceRule = {
  id: "slurm-probes",
  level: "advisory",
  severity: "low",
  reason: "Soperator adds no readiness probes, so an Available status means only that the containers have started.",
  fix: "Add a readinessProbe that checks the daemon's port.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const daemons = [
      role(cluster, "login.sshd"),
      ...(role(cluster, "accounting.enabled").isOn ? [role(cluster, "accounting.slurmdbd")] : []),
    ];
    for (const probe of daemons.map((daemon) => daemon.at("readinessProbe")))
      if (probe.isEmpty) yield probe.violation("The container has no readiness probe.");
  },
};
