import { unsupportedReason } from "../../../../components/catalog/hardware";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { selectedPool } from "../../../reading/aks";

export const workerHardware: StackRule = {
  id: "worker-hardware",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator's workers run on x86 with NVIDIA's data-centre GPUs, and on other hardware never start or never see it.",
  fix: "Choose a general, HB, HX, NC or ND size with NVIDIA GPUs or none.",
  kinds: [Kind.NodeSet],
  *checkAmong({ props }, inventory) {
    const selector = props.at("spec.nodeSelector");
    const size = selectedPool(selector, inventory)?.at("vmSize") ?? selector.member("node.kubernetes.io/instance-type");
    const reason = unsupportedReason(size.text() ?? "");
    if (reason) yield selector.violation(reason);
  },
};
