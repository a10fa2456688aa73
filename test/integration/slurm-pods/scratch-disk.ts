import assert from "node:assert/strict";
import { WORKERS_NODE } from "../rig/pods/soperator/pods";
import { CALLS_FILE, fakeDisks, SCRATCH_FOLDER } from "./disks";

const LOCAL = "Microsoft NVMe Direct Disk v2";
const FORMAT = "mkfs.ext4 -q -m 0 -E nodiscard -L slurm-scratch";
const SELECTOR = "azure-slurm/scratch-of=gpu";

const mounting = (device) => `mount --options noatime ${device} ${SCRATCH_FOLDER}`;

export function describeScratchDisk(lab) {
  describe("the scratch disk's DaemonSet", () => {
    const onNode = async (script) => (await lab.cluster.onNode(WORKERS_NODE, script)).stdout.trim();
    const pods = () => lab.cluster.client.list("v1", "Pod", `?labelSelector=${SELECTOR}`);

    /** Has the DaemonSet start a new pod, on a node with those disks. */
    const prepare = async (disks, doubles?) => {
      // The old pod goes first: if it has failed, the kubelet would try it again on the new disks.
      await lab.kubectl("delete", "daemonset", "gpu-scratch", "--cascade=orphan");
      await lab.kubectl("delete", "pod", `--selector=${SELECTOR}`, "--grace-period=1");
      await fakeDisks(lab.cluster, disks, doubles);
      await lab.applyAll(lab.stack, "DaemonSet");
      const pod = await lab.until("the disks to be prepared", async () =>
        (await pods()).find(({ status }) => {
          const [{ state = {}, lastState = {} } = {}] = status.initContainerStatuses ?? [];
          return state.terminated ?? lastState.terminated;
        }),
      );
      const { output } = await lab.kubectl("logs", pod.metadata.name, "--container=mount");
      const { jailSubMounts } = lab.stack.inputs("NodeSet", "gpu").spec.slurmd.volumes;
      const { path } = jailSubMounts.find(({ mountPath }) => mountPath === "/tmp").volumeSource.hostPath;
      const writes = (await onNode(`cat ${CALLS_FILE}`)).split("\n").filter(Boolean);
      return { output, mode: await onNode(`stat --format=%a ${path}`), writes };
    };
    // A running worker keeps its own mount of the folder.
    beforeEach(() => onNode(`umount --lazy ${SCRATCH_FOLDER}`));

    it("stripes the blank local disks and no others, once", async () => {
      const disks = [
        "/dev/sda Virtual Disk",
        "/dev/os MSFT NVMe Accelerator v1.0",
        `/dev/used ${LOCAL}`,
        `/dev/a ${LOCAL}`,
        `/dev/b ${LOCAL}`,
      ];
      const array = "/dev/md/slurm-scratch";
      assert.deepEqual(await prepare(disks), {
        output: "",
        mode: "1777",
        writes: [
          `mdadm --create ${array} --run --level=0 --raid-devices=2 /dev/a /dev/b`,
          `${FORMAT} ${array}`,
          mounting(array),
        ],
      });
      assert.deepEqual((await prepare(disks)).writes, []);
    });

    it("uses a single disk as it is", async () => {
      assert.deepEqual((await prepare([`/dev/a ${LOCAL}`])).writes, [`${FORMAT} /dev/a`, mounting("/dev/a")]);
    });

    it("mounts what it made before a reboot", async () => {
      assert.deepEqual((await prepare([], { labelled: "/dev/md127" })).writes, [mounting("/dev/md127")]);
    });

    it("keeps the worker from starting if the disks cannot be joined", async () => {
      const { mode, writes } = await prepare([`/dev/a ${LOCAL}`, `/dev/b ${LOCAL}`], { mdadm: "exit 1" });
      // The kubelet may have tried again already.
      assert.deepEqual([mode, new Set(writes).size], ["", 1]);
    });

    it("says so where it has to use the OS disk", async () => {
      const { output, mode } = await prepare(["/dev/sda Virtual Disk"]);
      assert.deepEqual(
        [output, mode],
        ["This node has no blank local NVMe disk, so /tmp is on its OS disk.\n", "1777"],
      );
    });
  });
}
