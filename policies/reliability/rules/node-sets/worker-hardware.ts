import { unsupportedReason } from "../../../../components/catalog/vm-sizes";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { selectedPool } from "../../../reading/aks";

export const workerHardware: StackRule = {
  id: "worker-hardware",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator's workers support only x86 processors and NVIDIA data center GPUs. On other hardware they either " +
    "fail to start or cannot use the accelerators.",
  fix: "Choose an x86 VM size that has NVIDIA GPUs or none, such as a general-purpose, HB, HX, NC or ND size.",
  kinds: [Kind.NodeSet],
  *checkAmong({ props }, inventory) {
    const selector = props.at("spec.nodeSelector");
    const size = selectedPool(selector, inventory)?.at("vmSize") ?? selector.member("node.kubernetes.io/instance-type");
    const reason = unsupportedReason(size.text() ?? "");
    if (reason) yield selector.violation(reason);
  },
};
