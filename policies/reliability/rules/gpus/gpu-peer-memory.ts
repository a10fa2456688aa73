import type { StackRule } from "../../../engine/rule";
import { everyPool, poolNameField, sizeOfPool } from "../../../reading/aks";
import { HELM_KINDS, isReleaseOf, OPERATORS } from "../../../reading/operators";

export const gpuPeerMemory: StackRule = {
  id: "gpu-peer-memory",
  level: "mandatory",
  severity: "high",
  reason:
    "With driver.rdma, a GPU node waits for the InfiniBand driver if it has any Mellanox card, and Azure's accelerated Ethernet is one.",
  fix: "Turn driver.rdma.enabled off, and use the open kernel modules, whose DMA-BUF serves GPUDirect RDMA too.",
  kinds: HELM_KINDS,
  *checkAmong(release, inventory) {
    const rdma = release.props.at("values.driver.rdma");
    if (!isReleaseOf(release, OPERATORS.gpu) || !rdma.at("enabled").isOn || !rdma.at("useHostMofed").isNotOn) return;
    for (const pool of everyPool(inventory)) {
      const size = sizeOfPool(pool);
      if (size?.gpus && !size.infinibandLinks)
        yield rdma.at("enabled").violation(`The GPUs of ${poolNameField(pool).text() ?? "a pool"} may never come up.`);
    }
  },
};
