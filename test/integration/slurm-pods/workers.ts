import assert from "node:assert/strict";
import { WORKERS_NODE } from "../rig/pods/soperator/pods";

export function describeWorkers(lab) {
  describe("a worker", () => {
    const inJob = (partition, script) =>
      lab.exec(
        "login-0",
        'setpriv --reuid=ada --regid=ada --clear-groups srun --quiet --chdir=/ --mem=100 --partition="$1" bash -c "$2"',
        partition,
        script,
      );
    afterEach(() => lab.cancelJobs());

    it("lets users make user namespaces on its node", async () => {
      const read = async (node) =>
        (await lab.cluster.onNode(node, "cat /proc/sys/kernel/apparmor_restrict_unprivileged_userns")).output;
      assert.deepEqual([await read(WORKERS_NODE), await read("services")], ["0\n", "1\n"]);
    });

    it("tells NCCL and UCX of its InfiniBand cards, and not of the Ethernet card", async () => {
      const cards = [0, 2, 3, 4, 5, 6, 7, 8].map((number) => `mlx5_${number}:1`).join();
      const settings = "cat /etc/nccl.conf /etc/ucx/ucx.conf 2>&1 | grep -E 'HCA|DEVICES' || true";
      assert.equal(await inJob("gpu", settings), `NCCL_IB_HCA==${cards}\nUCX_NET_DEVICES=${cards},eth0`);
      assert.equal(await inJob("normal", settings), "");
    });

    it("hides the GPU driver's folder and its own token from jobs", async () => {
      assert.equal(await lab.exec("gpu-0", "ls /run/nvidia"), "driver");
      assert.equal(await inJob("gpu", "find /run/nvidia /run/secrets/kubernetes.io/serviceaccount -mindepth 1"), "");
    });

    it("frees a user's shared memory after their last job, and nobody else's", async () => {
      const leftovers = () =>
        lab.exec(
          "fixed-0",
          "find /dev/shm /mnt/jail/mnt/memory -type f -printf '%f '; tail -n+2 /proc/sysvipc/shm | wc -l",
        );
      await lab.exec("fixed-0", "touch /dev/shm/roots");
      const other = await lab.submit("sleep 3000", "--uid=ada", "--partition=normal", "--mem=100");
      await lab.untilJob(other, /RUNNING/);
      const job = await lab.submit(
        "touch /dev/shm/a /mnt/memory/a; ipcmk -M 1024",
        "--uid=ada",
        "--partition=normal",
        "--mem=100",
      );
      await lab.untilJob(job, /COMPLETED/);
      assert.deepEqual((await leftovers()).split(" ").sort(), ["1", "a", "a", "roots"]);
      await lab.pause(other);
      await lab.untilJob(await lab.submit("true", "--uid=ada", "--partition=normal", "--mem=100"), /COMPLETED/);
      assert.deepEqual((await leftovers()).split(" ").sort(), ["1", "a", "a", "roots"]);
      await lab.cancelJobs();
      assert.equal(await leftovers(), "roots 0");
    });
  });
}
