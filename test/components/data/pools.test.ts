import assert from "node:assert/strict";
import { MAX_PODS, schedulable } from "../../../components/catalog/aks";
import { VM_SIZES, vmSize } from "../../../components/catalog/vm-sizes";
import { maxAllocatableMiB, poolMisfits } from "../../../components/sizing/database-pools";

const POOL = { nodes: 3, size: vmSize("Standard_D8d_v5"), memoryMiB: 1000, isZoneless: true };

describe("whether a database fits its pool", () => {
  it("holds up to the pool's last node and last MiB", () => {
    assert.deepEqual(poolMisfits({ nodes: 3, memoryMiB: 1000, diskSku: "StandardSSD_LRS" }, POOL), []);
    assert.deepEqual(poolMisfits({ nodes: 4, memoryMiB: 1001 }, POOL), ["tooFewNodes", "tooLittleMemory"]);
  });

  it("knows a premium disk by its SKU in any letter case, or by the name of AKS's storage class", () => {
    assert.deepEqual(poolMisfits({ diskSku: "managed-csi-premium" }, POOL), ["noPremiumStorage"]);
    assert.deepEqual(poolMisfits({ diskSku: "premiumv2_lrs" }, POOL), ["noPremiumStorage", "noZone"]);
  });

  it("reports nothing that depends on an unknown value", () => {
    const needs = { nodes: 9, memoryMiB: 1e9, diskSku: "PremiumV2_LRS" };
    assert.deepEqual(poolMisfits(needs, { nodes: NaN, isZoneless: false }), []);
  });

  it("never lets a component accept more memory than the rule does", () => {
    for (const size of VM_SIZES) {
      assert.ok(schedulable(size, MAX_PODS.shared).memoryMiB < maxAllocatableMiB(size, MAX_PODS.shared), size.name);
    }
  });
});
