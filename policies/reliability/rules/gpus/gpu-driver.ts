import type { StackRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf, sizeOfPool } from "../../../reading/aks";
import { installationsOf, OPERATORS, seesWholeCluster } from "../../../reading/operators";

export const gpuDriver: StackRule = {
  id: "gpu-driver",
  level: "mandatory",
  severity: "high",
  reason: "AKS's GPU driver and the GPU Operator's exclude each other, and with neither a node has no GPU.",
  fix: "Create the pool with gpuProfile.driver None, and install the GPU Operator.",
  kinds: POOL_KINDS,
  *checkAmong(resource, inventory) {
    const operators = installationsOf(OPERATORS.gpu, inventory);
    const installsDriver = operators.some(({ props }) => props.at("values.driver.enabled").isNotOff);
    for (const pool of poolsOf(resource).filter((candidate) => sizeOfPool(candidate)?.gpus)) {
      const driver = pool.at("gpuProfile.driver");
      if (installsDriver && driver.isNot("None"))
        yield driver.violation("Both AKS and the GPU Operator install a driver.");
      if (operators.length === 0 && driver.is("None") && seesWholeCluster(inventory))
        yield driver.violation("Nothing installs a driver.");
    }
  },
};
