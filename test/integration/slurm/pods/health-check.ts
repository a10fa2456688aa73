import assert from "node:assert/strict";
import { ENTRYPOINTS } from "../../rig/pods/soperator/images";

const HEALTHY = { gpus: 8, links: 8, nvlink: "26.562 GB/s", prepare: "", pod: "gpu-0" };
const fillTmp = (mebibytes) => `head --bytes=${mebibytes}M /dev/zero`;

export function describeHealthCheck(lab) {
  describe("the health check", () => {
    /** Checks in a node's name. The faults are in a mount namespace of their own, where Slurm's own runs do not see them. */
    const check = async (node, faults = {}) => {
      const { gpus, links, nvlink, prepare, pod } = { ...HEALTHY, ...faults };
      const { healthCheckProgram } = lab.stack.inputs("SlurmCluster").spec.healthCheckConfig;
      const script = `${ENTRYPOINTS}/fake-cards.sh 8 ${links}
        mount --types tmpfs --options size=10m tmpfs /tmp; mount --bind /tmp /mnt/jail/tmp
        ${prepare}
        SLURMD_NODENAME=${node} ANSWERING_GPUS=${gpus} NVLINK='${nvlink}' ${healthCheckProgram} 2>&1
        ls /tmp`;
      const left = await lab.exec(pod, 'unshare --mount bash -ec "$1"', script);
      const { State, Reason } = await lab.show("node", node);
      return { left, state: State.includes("DRAIN") ? Reason.replace(/ \[root@.*/, "") : "in service" };
    };
    const stateAfter = async (node, faults?) => {
      const { left, state } = await check(node, faults);
      assert.equal(left, "");
      return state;
    };
    after(() => lab.attempt("controller-0", "scontrol update NodeName=gpu-1,mpi-0 State=UNDRAIN"));
    afterEach(() => lab.cancelJobs());

    it("drains a node that has lost a GPU or a link, and lets it back once it is whole", async () => {
      const faults = [{}, { gpus: 7 }, { gpus: 0 }, { links: 7 }, { nvlink: "<inactive>" }, {}];
      const results = [];
      for (const fault of faults) results.push(await stateAfter("gpu-1", fault));
      assert.deepEqual(results, [
        "in service",
        "health check: 7 of 8 GPUs answer",
        "health check: 0 of 8 GPUs answer",
        "health check: 7 of 8 InfiniBand links are active",
        "health check: an NVLink is down",
        "in service",
      ]);
    });

    it("asks of each node only what its size has", async () => {
      const bare = { gpus: 0, links: 0, nvlink: "<inactive>" };
      assert.equal(await stateAfter("burst-1", bare), "in service");
      assert.equal(await stateAfter("a100-0", { ...bare, gpus: 4 }), "in service");
      assert.equal(await stateAfter("mpi-0", { ...bare, links: 1 }), "in service");
      assert.equal(await stateAfter("mpi-0", bare), "health check: 0 of 1 InfiniBand links are active");
    });

    it("asks the jail's nvidia-smi, which can be broken while the container's works", async () => {
      const prepare = `mount --types tmpfs tmpfs /usr/local/bin; cp /mnt/jail/usr/bin/nvidia-smi /usr/local/bin
        mount --bind /bin/false /mnt/jail/usr/bin/nvidia-smi`;
      assert.equal(await stateAfter("gpu-1", { prepare }), "health check: 0 of 8 GPUs answer");
    });

    it("drains a node whose disk is nearly full", async () => {
      const { state } = await check("gpu-1", { prepare: `${fillTmp(9)} >/tmp/large` });
      assert.deepEqual(
        [state, await stateAfter("gpu-1")],
        ["health check: only 10% of the disk is free", "in service"],
      );
    });

    it("makes room by removing the images of users who have no job there", async () => {
      await lab.untilJob(await lab.submit("sleep 3000", "--uid=ada", "--partition=normal"), /RUNNING/);
      const images = (uid, mebibytes) =>
        `mkdir -p /tmp/enroot-${uid}/data; ${fillTmp(mebibytes)} >/tmp/enroot-${uid}/data/image
        chmod 555 /tmp/enroot-${uid}/data; chown -R ${uid} /tmp/enroot-${uid}`;
      const withImages = (size) =>
        check("fixed-0", { pod: "fixed-0", prepare: `${images(2000, 1)}; ${images(2500, size)}` });
      assert.equal((await withImages(1)).left, "enroot-2000\nenroot-2500");
      assert.deepEqual(await withImages(8), { left: "enroot-2000", state: "in service" });
    });

    it("leaves an administrator's drain as it is", async () => {
      await lab.admin("scontrol update NodeName=gpu-1 State=DRAIN Reason='ticket 12'");
      assert.deepEqual([await stateAfter("gpu-1", { gpus: 1 }), await stateAfter("gpu-1")], ["ticket 12", "ticket 12"]);
    });
  });
}
