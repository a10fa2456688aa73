import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nodeSetResources: ResourceRule = {
  id: "node-set-resources",
  level: "mandatory",
  severity: "high",
  reason: "Soperator derives no CPU count, so Slurm assumes one, and it refuses a worker without CPU and memory.",
  fix: "Set slurmd.resources, and give the VM's sockets, cores and threads in nodeConfig.static.",
  kinds: [Kind.NodeSet],
  *check({ props }) {
    for (const amount of ["cpu", "memory"].map((key) => props.at(`spec.slurmd.resources.${key}`))) {
      if (amount.quantity(0) === 0) yield amount.violation("The worker needs this.");
    }
    const line = props.at("spec.nodeConfig.static");
    if (!line.isUnknown && !line.matches(/\b(CPUs|Procs|CoresPerSocket)=/i))
      yield line.violation("Slurm would see one CPU on each node.");
    if (line.matches(/(^| )(Feature|State)=/))
      yield line.violation("Soperator strips Feature and State from here; use nodeConfig.features.");
  },
};
