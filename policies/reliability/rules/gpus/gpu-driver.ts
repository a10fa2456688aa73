import type { StackRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf, sizeOfPool } from "../../../reading/aks";
import { installationsOf, OPERATORS, seesWholeCluster } from "../../../reading/operators";

export const gpuDriver: StackRule = {
  id: "gpu-driver",
  level: "mandatory",
  severity: "high",
  reason:
    "The GPU driver that AKS installs conflicts with the one that the NVIDIA GPU Operator installs, and without " +
    "either a node's GPUs are unusable.",
  fix: "Create the node pool with gpuProfile.driver set to None, and install the GPU Operator.",
  kinds: POOL_KINDS,
  *checkAmong(resource, inventory) {
    const operators = installationsOf(OPERATORS.gpu, inventory);
    const installsDriver = operators.some(({ props }) => props.at("values.driver.enabled").isNotOff);
    for (const pool of poolsOf(resource).filter((candidate) => sizeOfPool(candidate)?.gpus)) {
      const driver = pool.at("gpuProfile.driver");
      if (installsDriver && driver.isNot("None"))
        yield driver.violation("Both AKS and the GPU Operator install a GPU driver on this node pool.");
      if (operators.length === 0 && driver.is("None") && seesWholeCluster(inventory))
        yield driver.violation("Neither AKS nor the GPU Operator installs a GPU driver on this node pool.");
    }
  },
};
