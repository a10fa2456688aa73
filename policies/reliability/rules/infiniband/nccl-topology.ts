import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { selectedPool, sizeOfPool } from "../../../reading/aks";
import { mayMount } from "../../../reading/slurm";

export const ncclTopology: StackRule = {
  id: "nccl-topology",
  level: "advisory",
  severity: "medium",
  reason:
    "An ND VM hides which InfiniBand card is beside which GPU. Unless NCCL is told, it leaves GPUDirect RDMA off and is slow without notice.",
  fix: "Mount the size's topology file in the jail, and name it as NCCL_TOPO_FILE in /etc/nccl.conf.",
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    const pool = selectedPool(set.props.at("spec.nodeSelector"), inventory);
    if (pool && sizeOfPool(pool)?.ncclLayout && !mayMount(set, /topo/i))
      yield set.props.at("spec.slurmd.volumes.jailSubMounts").violation("No topology file is mounted.");
  },
};
