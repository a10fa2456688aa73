import assert from "node:assert/strict";
import { ENTRYPOINTS } from "../rig/pods/soperator/images";
import { SERVICES_NODE, WORKERS_NODE } from "../rig/pods/soperator/pods";
import { replaceNode } from "../rig/replace-node";
import { AWAKE, stackWith } from "./lab";

const HEALTHY = { gpus: 8, links: 8, nvlink: "26.562 GB/s", prepare: "", pod: "gpu-0" };
const fillTmp = (mebibytes) => `head --bytes=${mebibytes}M /dev/zero`;

export function describeHealthCheck(lab) {
  describe("the health check", () => {
    const stateOf = async (node) => {
      const [state, ...reason] = (await lab.admin(`sinfo --noheader --nodes=${node} --format='%T %E' | sort -u`)).split(
        " ",
      );
      return state.startsWith("drain") ? reason.join(" ") : "in service";
    };
    /** Runs the check where slurmd would, without waiting for Slurm's next turn. */
    const checkNow = (node) =>
      lab.exec(
        node,
        `SLURMD_NODENAME=${node} ${lab.stack.inputs("SlurmCluster").spec.healthCheckConfig.healthCheckProgram}`,
      );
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
      return { left, state: await stateOf(node) };
    };
    const stateAfter = async (node, faults?) => {
      const { left, state } = await check(node, faults);
      assert.equal(left, "");
      return state;
    };
    afterEach(() => lab.attempt("controller-0", "scontrol update NodeName=gpu-1,mpi-0 State=UNDRAIN"));
    afterEach(() => lab.cancelJobs());

    it("drains a node that has lost a GPU or a link, and lets it back once it is whole", async () => {
      const faults = [{}, { gpus: 7 }, { links: 7 }, { nvlink: "<inactive>" }, {}];
      const results = [];
      for (const fault of faults) results.push(await stateAfter("gpu-1", fault));
      assert.deepEqual(results, [
        "in service",
        "health check: 7 of 8 GPUs answer: Unable to determine the device handle for GPU7: 0010:00:00.0: Unknown Error",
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

    it("drains a node as the job that met a fatal XID ends, and keeps it so in a new pod until that is cleared", async () => {
      const reason = "health check: XID 79 on GPU 0009:00:00 (the GPU fell off the bus)";
      const xid = "4,812,99,-;NVRM: Xid (PCI:0009:00:00): 79, pid=1, name=python, GPU has fallen off the bus.";
      const onAllGpus = ["--partition=gpu", "--nodelist=gpu-0", "--gpus=8"];
      const failing = await lab.submit(`echo '${xid}' >>/dev/kmsg`, ...onAllGpus);
      const next = await lab.submit("sleep 3000", ...onAllGpus);
      await lab.untilJob(failing, /COMPLETED/);
      await lab.untilNode("gpu-0", /^IDLE\+CLOUD\+DRAIN$/);
      assert.deepEqual([await stateOf("gpu-0"), (await lab.show("job", next)).JobState], [reason, "PENDING"]);
      await lab.cancelJobs();

      // Soperator ends any drain as a pod starts. The new pod's log is empty, as if it had wrapped.
      await lab.admin("scontrol update NodeName=gpu-0 State=UNDRAIN");
      await lab.restart("gpu-0");
      await lab.untilNode("gpu-0", /^IDLE\+CLOUD\+DRAIN$/);
      assert.equal(await stateOf("gpu-0"), reason);

      assert.match(await lab.exec("gpu-0", "/opt/slurm_scripts/gpu-faults.sh clear"), /^Cleared: XID 79 /);
      await checkNow("gpu-0");
      await lab.untilNode("gpu-0", AWAKE);
    });

    it("fails the deployment of a team's check that drains every node, and passes the one that removes it", async () => {
      const said = `no "$(id)" at 100% in 'C:\\data' | State=IDLE "`;
      const broken = await stackWith({ slurm: { healthCheck: `#!/bin/sh\ncat <<'END'\n${said}\nEND\nexit 1\n` } });
      /** The Job starts first, and so has to wait for the workers' verdict on this stack's script. */
      const deploy = async (stack, hasScript, runJob) => {
        await lab.applyAll(stack, "ConfigMap");
        const outcome = runJob(stack, "acceptance");
        await Promise.race([outcome, lab.untilJobSays("acceptance", "Waiting for the next health check on")]);
        for (const node of ["fixed-0", "gpu-0"])
          await lab.untilPasses(node, `test ${hasScript ? "" : "!"} -e /opt/slurm_scripts/custom-health-check`);
        await Promise.all(["fixed-0", "gpu-0"].map(checkNow));
        return outcome;
      };
      // The Job would otherwise start this node, to have one in service.
      await lab.admin("scontrol update NodeName=burst-0 State=DRAIN Reason=test");
      const message = await deploy(broken, true, lab.failJob).finally(() =>
        lab.admin("scontrol update NodeName=burst-0 State=IDLE"),
      );
      assert.equal(
        message.split(". ")[0],
        `No node of the set fixed passes your health check: fixed-0 (health check: slurm.healthCheck: ${said})`,
      );

      const withoutJob = await stackWith({ slurm: { testJob: false } });
      assert.doesNotMatch(await deploy(withoutJob, false, lab.passJob), /out of service|slurm.healthCheck/);
      for (const node of ["fixed-0", "gpu-0"]) await lab.untilNode(node, AWAKE);
    });

    it("is followed by the manual's steps, which move a fixed node to another VM and requeue its job", async () => {
      const vmOf = async (pod) => (await lab.get("v1", "Pod", pod))?.spec.nodeName;
      const job = await lab.submit("sleep 3000", "--partition=normal");
      await lab.untilJob(job, /RUNNING/);
      lab.operator.scheduled.add("fixed-0");
      try {
        const calls = await replaceNode(lab.cluster, {
          namespace: lab.stack.inputs("SlurmCluster").metadata.namespace,
          node: "fixed-0",
        });
        assert.match(
          calls,
          new RegExp(`^az aks nodepool delete-machines .* --name gpu --machine-names ${WORKERS_NODE}$`, "m"),
        );
        await lab.untilShown("job", job, "Restarts", /^1$/);
        await lab.cancelJobs();
        await lab.untilNode("fixed-0", AWAKE);
        assert.equal(await vmOf("fixed-0"), SERVICES_NODE);
      } finally {
        lab.operator.scheduled.clear();
        await lab.kubectl("uncordon", WORKERS_NODE);
      }
    });
  });
}
