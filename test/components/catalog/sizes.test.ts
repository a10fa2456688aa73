import assert from "node:assert/strict";
import { reserved } from "../../../components/catalog/aks";
import { sharePerformance } from "../../../components/catalog/azure-files";
import { VM_SIZES, vmSize } from "../../../components/catalog/vm-sizes";
import { firstUnplaced } from "../../../components/sizing/bin-packing";
import { CONTAINERS, workerContainer } from "../../../components/slurm/sizing";

describe("the catalog's arithmetic", () => {
  it("gives Azure's published figures for shares", () => {
    const published = [
      [100, 3100, 110],
      [500, 3500, 150],
      [1024, 4024, 203],
      [5120, 8120, 613],
      [102_400, 102_400, 10_340],
    ];
    for (const [size, iops, throughputMiBps] of published)
      assert.deepEqual(sharePerformance(size), { iops, throughputMiBps });
  });

  it("gives AKS's published reservations", () => {
    const milliCpus = [2, 4, 16, 64].map((vCpus) => reserved(vmSize(`Standard_D${vCpus}ds_v5`), 30).milliCpus);
    assert.deepEqual(milliCpus, [100, 140, 260, 740]);
    assert.equal(reserved(vmSize("Standard_D16ds_v5"), 30).memoryMiB, 750);
    assert.equal(reserved(vmSize("Standard_D2ds_v5"), 250).memoryMiB, 2048 + 100);
  });

  it("has whole cores in each socket of every size", () => {
    const odd = VM_SIZES.filter(
      ({ vCpus, sockets, threadsPerCore }) => !Number.isInteger(vCpus / sockets / threadsPerCore),
    );
    assert.deepEqual(odd, []);
  });

  it("fits one worker on a node of every size, and never two", () => {
    for (const size of VM_SIZES) {
      const [worker, kept] = [workerContainer({ vmSize: size.name }), reserved(size, 30)];
      for (const [unit, total] of Object.entries({ milliCpus: size.vCpus * 1000, memoryMiB: size.memoryGiB * 1024 })) {
        const pod = worker[unit] + CONTAINERS.munge[unit];
        assert.ok(pod < total - kept[unit] && 2 * pod > total - kept[unit], `${size.name} ${unit}`);
      }
    }
  });

  it("finds no room for a pod when the room that is left is scattered", () => {
    const pods = { name: "database", replicas: 3, milliCpus: 1, memoryMiB: 6 };
    assert.equal(firstUnplaced([pods], { milliCpus: 10, memoryMiB: 10 }, 2), pods);
    assert.equal(firstUnplaced([pods], { milliCpus: 10, memoryMiB: 10 }, 3), undefined);
  });
});
