import type { StackRule } from "../../../engine/rule";
import { everyPool, poolNameField, sizeOfPool } from "../../../reading/aks";
import { HELM_KINDS, isReleaseOf, OPERATORS } from "../../../reading/operators";

export const gpuPeerMemory: StackRule = {
  id: "gpu-peer-memory",
  level: "mandatory",
  severity: "high",
  reason:
    "With driver.rdma enabled, the GPU driver waits for the InfiniBand driver on every node that has a Mellanox " +
    "NIC, which includes VMs with only Azure Accelerated Networking.",
  fix:
    "Set driver.rdma.enabled to false, and use NVIDIA's open kernel modules, which support GPUDirect RDMA through " +
    "DMA-BUF.",
  kinds: HELM_KINDS,
  *checkAmong(release, inventory) {
    const rdma = release.props.at("values.driver.rdma");
    if (!isReleaseOf(release, OPERATORS.gpu) || !rdma.at("enabled").isOn || !rdma.at("useHostMofed").isNotOn) return;
    for (const pool of everyPool(inventory)) {
      const size = sizeOfPool(pool);
      const poolName = poolNameField(pool).text() ?? "a node pool";
      if (size?.gpus && !size.infinibandLinks)
        yield rdma.at("enabled").violation(`The GPU driver may never start on ${poolName}, which has no InfiniBand.`);
    }
  },
};
