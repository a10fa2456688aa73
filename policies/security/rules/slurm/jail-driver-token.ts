import { GPU_DRIVER_FOLDER } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { gpuDriverValues, OPERATORS, releasesOf } from "../../../reading/operators";
import { hasGpus, pathsCovering, subMountsOf } from "../../../reading/slurm";

const OVER_DRIVER = pathsCovering(`${GPU_DRIVER_FOLDER}/driver`);

export const jailDriverToken: StackRule = {
  id: "jail-driver-token",
  level: "advisory",
  severity: "high",
  reason: `The jail shows the GPU driver's container under ${GPU_DRIVER_FOLDER}, with a Kubernetes token that may patch nodes and evict any pod.`,
  fix: `Mount an emptyDir at ${GPU_DRIVER_FOLDER} in jailSubMounts.`,
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    // A driver that is installed on the node has no token.
    if (!hasGpus(set) || !releasesOf(OPERATORS.gpu.chart, inventory).some(gpuDriverValues)) return;
    if (!subMountsOf(set).some((mount) => mount.at("mountPath").mayContain(OVER_DRIVER)))
      yield set.props.at("spec.slurmd.volumes.jailSubMounts").violation("Every job can read the driver's token.");
  },
};
