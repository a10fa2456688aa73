import { GPU_DRIVER_DIRECTORY } from "../../../../components/catalog/nvidia";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { gpuDriverValues, OPERATORS, releasesOf } from "../../../reading/operators";
import { hasGpus, pathsCovering, subMountsOf } from "../../../reading/slurm";

const PATHS_HIDING_DRIVER = pathsCovering(`${GPU_DRIVER_DIRECTORY}/driver`);

export const jailDriverToken: StackRule = {
  id: "jail-driver-token",
  level: "advisory",
  severity: "high",
  reason:
    `Soperator's jail (the shared root file system) exposes the GPU driver's container under ` +
    `${GPU_DRIVER_DIRECTORY}, including a service account token that can patch nodes and evict any pod.`,
  fix: `Mount an emptyDir volume at ${GPU_DRIVER_DIRECTORY} in spec.slurmd.volumes.jailSubMounts.`,
  kinds: [Kind.NodeSet],
  *checkAmong(nodeSet, inventory) {
    // A driver that is installed in the node image runs in no pod, so it has no token.
    if (!hasGpus(nodeSet) || !releasesOf(OPERATORS.gpu.chart, inventory).some(gpuDriverValues)) return;
    if (subMountsOf(nodeSet).some((mount) => mount.at("mountPath").mayContain(PATHS_HIDING_DRIVER))) return;
    const mounts = nodeSet.props.at("spec.slurmd.volumes.jailSubMounts");
    yield mounts.violation("Every job can read the GPU driver's service account token.");
  },
};
