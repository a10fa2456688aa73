import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { hasGpus, nodeSetsOf, settingsIn } from "../../../reading/slurm";

export const gpuHealthCheck: StackRule = {
  id: "gpu-health-check",
  level: "advisory",
  severity: "medium",
  reason: "A node that has lost a GPU or a link stays in service, and fails or slows each job that it is given.",
  fix: "Set healthCheckConfig to a program that drains such a node. Have it run nvidia-smi in the jail, whose libraries the jobs use.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const [check, custom] = [cluster.props.at("spec.healthCheckConfig"), cluster.props.at("spec.customSlurmConfig")];
    const hasGpuSet = nodeSetsOf(cluster, inventory).some(hasGpus);
    if (hasGpuSet && check.isAbsent && !custom.isUnknown && !settingsIn(custom.text()).has("healthcheckprogram"))
      yield check.violation("Nothing checks the GPU nodes.");
  },
};
