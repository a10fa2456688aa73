import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { selectedPool, sizeOfPool } from "../../../reading/aks";
import { mayMount } from "../../../reading/slurm";

export const ncclTopology: StackRule = {
  id: "nccl-topology",
  level: "advisory",
  severity: "medium",
  reason:
    "An ND-series VM hides its PCIe topology, so NCCL cannot tell which InfiniBand adapter is closest to each GPU. " +
    "Without a topology file, NCCL silently disables GPUDirect RDMA and runs slowly.",
  fix:
    "Mount the VM size's NCCL topology file with jailSubMounts, and set NCCL_TOPO_FILE to its path in " +
    "/etc/nccl.conf.",
  kinds: [Kind.NodeSet],
  *checkAmong(nodeSet, inventory) {
    const pool = selectedPool(nodeSet.props.at("spec.nodeSelector"), inventory);
    if (pool && sizeOfPool(pool)?.ncclLayout && !mayMount(nodeSet, /topo/i))
      yield nodeSet.props.at("spec.slurmd.volumes.jailSubMounts").violation("No NCCL topology file is mounted.");
  },
};
