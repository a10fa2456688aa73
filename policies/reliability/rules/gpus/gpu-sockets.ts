import { findVmSize } from "../../../../components/catalog/vm-sizes";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { selectedPool, sizeOfPool } from "../../../reading/aks";
import { hasGpus, settingsIn } from "../../../reading/slurm";

/** NaN for a node line that leaves the number to Slurm. */
function socketsIn(line: string | undefined): number {
  const settings = settingsIn(line);
  const perBoard = settings.get("socketsperboard");
  if (perBoard === undefined) return Number(settings.get("sockets"));
  return Number(perBoard) * Number(settings.get("boards") ?? 1);
}

export const gpuSockets: StackRule = {
  id: "gpu-sockets",
  level: "advisory",
  severity: "high",
  reason:
    "Slurm detects the cores of each GPU's NUMA node, and marks the worker invalid unless they are exactly one socket.",
  fix: "Give one socket for each NUMA node: in nodeConfig.static, with Parameters=numa_node_as_socket, or in a stack file's hardware.sockets.",
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    const config = set.props.at("spec.nodeConfig");
    if (!hasGpus(set) || config.at("gresConfig").mayContain(/\bAutoDetect=off\b/i)) return;
    const selector = set.props.at("spec.nodeSelector");
    const pool = selectedPool(selector, inventory);
    const size = pool ? sizeOfPool(pool) : findVmSize(selector.member("node.kubernetes.io/instance-type").text() ?? "");
    if (size?.numaNodes === undefined || size.gpus < 2) return;
    const line = config.at("static");
    const sockets = socketsIn(line.text());
    if (sockets > 0 && sockets !== size.numaNodes)
      yield line.violation(
        `A ${size.name} has ${size.numaNodes} NUMA nodes, and Slurm is told another number of sockets.`,
      );
  },
};
