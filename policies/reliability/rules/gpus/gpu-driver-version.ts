import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { gpuDriverValues, HELM_KINDS } from "../../../reading/operators";

export const gpuDriverVersion: StackRule = {
  id: "gpu-driver-version",
  level: "advisory",
  severity: "high",
  reason:
    "Workers share the driver's libraries through the jail. A new chart brings a new driver, and once one node starts with it, CUDA fails on the others.",
  fix: "Set driver.version. To change it, drain and replace all GPU nodes together.",
  kinds: HELM_KINDS,
  *checkAmong(release, inventory) {
    const version = gpuDriverValues(release)?.at("version");
    if (version?.isEmpty && inventory.all(Kind.NodeSet).length > 0)
      yield version.violation("The driver's version follows the chart's.");
  },
};
