import assert from "node:assert/strict";
import { recordPlatform } from "../../support/record";
import { AWAKE, BASE, stackWith } from "./lab";

const NVML = "libnvidia-ml.so.1";
const LIBRARIES = "/usr/lib/x86_64-linux-gnu";

/** Prints whether the linker's cache has NVML, any complaint of the loader, and whether the library is the driver's. */
const INSPECT_NVML = `/usr/sbin/ldconfig -p | grep -q '${NVML} ' && echo cached
LD_PRELOAD=${NVML} /bin/true 2>&1
grep -q ${NVML} ${LIBRARIES}/${NVML} && echo driver || echo dummy`;

export function describeScaleToZero(lab) {
  // Each test goes on from the state that the one before it leaves.
  describe("a cluster in which no GPU node has ever run", () => {
    let stack;
    const asUser = (...command) =>
      lab.exec("login-0", 'setpriv --reuid=ada --regid=ada --clear-groups "$@"', ...command);
    const inJob = (script, ...flags) =>
      asUser("srun", "--quiet", "--chdir=/", "--mem=100", ...flags, "bash", "-c", script);
    const onLogin = (script) => lab.exec("login-0", 'chroot /mnt/jail bash -c "$1"', script);

    before(async () => {
      stack = await stackWith({ nodeSets: { gpu: { minNodes: 0 } } });
      await lab.deploy(stack);
      await lab.admin("scontrol update NodeName=gpu-0 State=POWER_DOWN_FORCE Reason=test");
      await lab.untilNode("gpu-0", /POWERED_DOWN/);
      await lab.admin(`cd /mnt/jail; rm etc/gpu_libs_installed.flag .${LIBRARIES}/libnvidia-ml.*; chroot . ldconfig`);
    });
    after(async () => {
      await lab.deploy(lab.stack);
      await lab.untilNode("gpu-0", AWAKE);
    });

    it("starts login and a CPU worker, and passes the acceptance test without starting a GPU node", async () => {
      await Promise.all(["login-0", "fixed-0"].map(lab.restart));
      const output = await lab.passJob(stack, "acceptance");
      assert.match(output, /^Not checked: any GPU, since no node with GPUs is up\.$/m);
      assert.match(output, /^The test passed as daemon on: fixed-0\.$/m);
      assert.deepEqual(["gpu-0", "a100-0", "t4-0"].filter(lab.operator.isPowered), []);
    });

    async function acceptWithGpusOnly() {
      const gpusOnly = await recordPlatform({
        ...BASE,
        nodeSets: { gpu: { ...BASE.nodeSets.gpu, minNodes: 0 } },
        partitions: {},
      });
      // The controller keeps the other node sets, which the Job takes for ones that are being removed.
      const job = structuredClone(lab.named(gpusOnly, "Job", "acceptance"));
      const markOf = ({ spec }) =>
        spec.template.spec.containers[0].env.find(({ name }) => name === "CONFIGURATION_MARK");
      markOf(job).value = markOf(lab.named(stack, "Job", "acceptance")).value;
      return lab.runJob(job);
    }

    it("passes without a job if all node sets have GPUs, and says so", async () => {
      const { succeeded, output } = await acceptWithGpusOnly();
      assert.ok(succeeded, output);
      assert.match(output, /^Not checked: that a job runs, since every node set has GPUs and no node is up\.$/m);
      assert.equal(lab.operator.isPowered("gpu-0"), false);
    });

    it("gives the driver to the first GPU job, and a loadable dummy to the pods that started before it", async () => {
      assert.equal(await inJob(INSPECT_NVML, "--partition=gpu", "--gpus=1"), "cached\ndriver");
      assert.equal(await onLogin(INSPECT_NVML), "cached\ndummy");
      assert.equal(await inJob(INSPECT_NVML, "--partition=normal"), "cached\ndummy");
    });

    it("has a starting login node fill the placeholders that an earlier release left, under a running GPU worker", async () => {
      await lab.admin(`echo soperator gpu placeholder >/mnt/jail${LIBRARIES}/libnvidia-ml.so.580.1`);
      await lab.restart("login-0");
      assert.equal(await onLogin(INSPECT_NVML), "cached\ndummy");
    });

    it("keeps the driver in the linker's cache when a pod without it runs ldconfig", async () => {
      await onLogin("/usr/sbin/ldconfig");
      assert.equal(await inJob(INSPECT_NVML, "--partition=gpu", "--gpus=1"), "cached\ndriver");
    });

    it("fails the acceptance test if its job has failed on the only node that was up, and the node then goes", async () => {
      await inJob("true", "--partition=gpu", "--gpus=1");
      await lab.reload(stack, (text) => text.replace(/^epilog=/im, "TaskProlog=/bin/false\n$&"));
      const accepting = acceptWithGpusOnly();
      await lab.untilJobSays("acceptance", "Attempt 1 failed");
      await lab.admin("scontrol update NodeName=gpu-0 State=POWER_DOWN_FORCE Reason=test");
      await lab.untilNode("gpu-0", /POWERED_DOWN/);
      const { succeeded, output } = await accepting;
      assert.ok(!succeeded, output);
      assert.match(output, /^A user's job does not run\. .*TaskProlog/m);
    });
  });
}
