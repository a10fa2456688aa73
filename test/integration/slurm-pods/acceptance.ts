import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { AWAKE } from "./lab";

export function describeAcceptance(lab) {
  describe("the acceptance Job", () => {
    const pass = () => lab.passJob(lab.stack, "acceptance");
    const fail = () => lab.failJob(lab.stack, "acceptance");
    const setState = (nodes, state) => lab.admin(`scontrol update NodeName=${nodes} State=${state} Reason=test`);
    const powerDown = async (node) => {
      await setState(node, "POWER_DOWN_FORCE");
      await lab.untilNode(node, /POWERED_DOWN/);
    };
    const untilItWaitsFor = (what) => lab.untilJobSays("acceptance", `Waiting for ${what}`);
    const nsenterSlurmd = (command) => lab.exec("fixed-0", `nsenter --target="$(</run/slurmd.pid)" --mount ${command}`);
    afterEach(() => lab.cancelJobs());

    it("runs a user's job on each set that is up, and leaves nothing behind", async () => {
      const output = await pass();
      assert.match(output, /^The test passed as daemon on: fixed-0 gpu-0\.$/m);
      assert.doesNotMatch(output, /Not checked/);
      assert.deepEqual([readdirSync(lab.share("home")), readdirSync(lab.share("shared"))], [["ada"], []]);
      assert.doesNotMatch(await lab.admin("sinfo --all --format=%R"), /acceptance/);
    });

    it("passes on a busy cluster, disturbs no job, and says what it did not check", async () => {
      const jobs = [await lab.occupy("filler"), await lab.occupy("gpu")];
      for (const job of jobs) await lab.untilJob(job, /RUNNING/);
      const output = await pass();
      assert.match(output, /^Not checked: a scheduled job on fixed-0, which is busy or reserved\./m);
      assert.match(output, /^Not checked: the GPUs of gpu-0, which is busy or reserved\.$/m);
      for (const job of jobs) {
        const { JobState, Restarts } = await lab.show("job", job);
        assert.deepEqual([JobState, Restarts], ["RUNNING", "0"]);
      }
    });

    it("wakes a node without GPUs if none is in service, and never one with GPUs", async () => {
      await setState("fixed-0,gpu-0", "DRAIN");
      try {
        assert.match(await pass(), /^The test passed as daemon on: burst-0\.$/m);
        assert.deepEqual(["burst-1", "gpu-1", "a100-0", "t4-0", "mpi-0"].filter(lab.operator.isPowered), []);
      } finally {
        await setState("fixed-0,gpu-0", "UNDRAIN");
        await powerDown("burst-0");
      }
    });

    it("does not start a GPU node again that powers down while it waits", async () => {
      const revision = "/mnt/jail/var/lib/azure-slurm/revisions/login-0";
      await setState("gpu-1", "POWER_UP");
      await lab.untilNode("gpu-1", AWAKE);
      await lab.admin(`mv ${revision}{,.held}`);
      const passing = pass();
      await untilItWaitsFor("sshd on login-0");
      await powerDown("gpu-1");
      await lab.admin(`mv ${revision}{.held,}`);
      const output = await passing;
      assert.equal(lab.operator.isPowered("gpu-1"), false);
      assert.match(output, /^Not checked: gpu-1, which has powered down\.$/m);
      assert.match(output, /^The test passed as daemon on: fixed-0 gpu-0\.$/m);
    });

    it("waits for a worker that is down only until it has restarted", async () => {
      const signalSlurmd = (signal) => lab.exec("fixed-0", `kill -${signal} "$(</run/slurmd.pid)"`);
      await signalSlurmd("STOP");
      await lab.admin('scontrol update NodeName=fixed-0 State=DOWN Reason="The worker restarted"');
      const passing = pass();
      await Promise.race([passing, untilItWaitsFor("the workers fixed-0")]).finally(() => signalSlurmd("CONT"));
      await lab.attempt("controller-0", "scontrol update NodeName=fixed-0 State=IDLE");
      assert.match(await passing, /^The test passed as daemon on: fixed-0 gpu-0\.$/m);
    });

    it("treats a worker that is down in the same way if it is also reserved, as in a set with drain", async () => {
      const signalSlurmd = (signal) => lab.exec("fixed-0", `kill -${signal} "$(</run/slurmd.pid)"`);
      const markDown = (reason) => lab.admin('scontrol update NodeName=fixed-0 State=DOWN Reason="$1"', reason);
      await lab.admin("scontrol create Reservation=test Nodes=fixed-0 Users=root Flags=MAINT StartTime=now Duration=9");
      await signalSlurmd("STOP");
      try {
        await markDown("The worker restarted");
        await lab.untilNode("fixed-0", /MAINTENANCE/);
        const passing = pass();
        await Promise.race([passing, untilItWaitsFor("the workers fixed-0")]);
        await markDown("repair");
        assert.match(await passing, /^Not checked, since they are out of service: fixed-0 \(repair\)\.$/m);
      } finally {
        await signalSlurmd("CONT");
        await lab.admin("scontrol delete Reservation=test; scontrol update NodeName=fixed-0 State=IDLE");
      }
    });

    it("does not wait for a node that it does not need, and that was lost while its worker restarted", async () => {
      await setState("burst-0", "POWER_UP");
      await lab.untilNode("burst-0", AWAKE);
      await lab.exec("burst-0", 'kill -STOP "$(</run/slurmd.pid)"');
      try {
        await lab.admin('scontrol update NodeName=burst-0 State=DOWN Reason="The worker restarted"');
        await lab.admin("scontrol update NodeName=burst-0 State=NoResp");
        await lab.untilNode("burst-0", /^DOWN.*NOT_RESPONDING/);
        assert.match(await pass(), /^The test passed as daemon on: fixed-0 gpu-0\.$/m);
      } finally {
        await lab.admin("scontrol update NodeName=burst-0 State=IDLE");
        await powerDown("burst-0");
      }
    });

    it("fails if faults have drained all that is up of one set, although another set works", async () => {
      await lab.admin('scontrol update NodeName=gpu-0 State=DRAIN Reason="Prolog error"');
      const message = await fail().finally(() => setState("gpu-0", "UNDRAIN"));
      assert.match(message, /^No node of the set gpu can take a job: gpu-0 \(Prolog error\)\./);
    });

    it("waits for the next health check of a node whose reason Slurm erased as it registered", async () => {
      const { healthCheckProgram } = lab.stack.inputs("SlurmCluster").spec.healthCheckConfig;
      await lab.reload(lab.stack, (text) => text.replace(/healthCheckInterval=\d+/, "healthCheckInterval=0"));
      try {
        await setState("burst-0", "DRAIN");
        lab.operator.startUnasked("burst-0");
        await lab.untilNode("burst-0", /^IDLE\+CLOUD\+DRAIN$/);
        assert.equal((await lab.show("node", "burst-0")).Reason, undefined);
        const passing = pass();
        await Promise.race([passing, untilItWaitsFor("the workers burst-0")]);
        await lab.exec("burst-0", `SLURMD_NODENAME=burst-0 ${healthCheckProgram}`);
        const output = await passing;
        assert.match(output, /^Waiting for the workers burst-0\./m);
        // For a second after its drain ends, Slurm shows the node as not responding, and the Job may go on without it.
        assert.match(output, /^The test passed as daemon on: (burst-0 )?fixed-0 gpu-0\.$/m);
      } finally {
        await lab.attempt("controller-0", "scontrol update NodeName=burst-0 State=UNDRAIN");
        await powerDown("burst-0");
        await lab.reload(lab.stack);
      }
    });

    it("fails if Slurm starts nothing on an idle node, although a held job is in the queue", async () => {
      const limitJobs = (count) => lab.admin(`sacctmgr --immediate modify account root set GrpJobs=${count}`);
      await lab.submit("true", "--partition=normal", "--hold");
      await limitJobs(0);
      const message = await fail().finally(() => limitJobs(-1));
      assert.match(message, /Slurm does not start a job on fixed-0, although it is idle/);
    });

    it("names a share that a worker cannot write to", async () => {
      const remount = (mode) => nsenterSlurmd(`mount -o remount,bind,${mode} /shared`);
      await remount("ro");
      const message = await fail().finally(() => remount("rw"));
      assert.match(message, /^A user's job does not run\. On fixed-0, a user cannot write to \/shared: .*Read-only/);
    });

    it("says so if the srun of a user's job script does not work", async () => {
      const setMode = (mode) => nsenterSlurmd(`--root chmod ${mode} /usr/bin/srun`);
      await setMode("700");
      const message = await fail().finally(() => setMode("755"));
      assert.match(
        message,
        /^A user's job does not run\. On fixed-0, a user cannot use srun in a job: .*Permission denied/,
      );
    });

    it("says so if users are denied user namespaces", async () => {
      const restartSlurmd = async (command) => {
        const { SlurmdStartTime } = await lab.show("node", "fixed-0");
        await lab.exec("fixed-0", `${command} /run/deny-user-namespaces; kill "$(</run/slurmd.pid)"`);
        await lab.untilShown("node", "fixed-0", "SlurmdStartTime", new RegExp(`^(?!${SlurmdStartTime})\\d`));
      };
      await restartSlurmd("touch");
      const message = await fail().finally(() => restartSlurmd("rm"));
      assert.match(message, /On fixed-0, a user cannot enter a user namespace, which containers need: .*not permitted/);
    });

    it("says so if a user does not see every GPU", async () => {
      await lab.exec("gpu-0", "chmod 600 /dev/nvidia7");
      const message = await fail().finally(() => lab.exec("gpu-0", "chmod 666 /dev/nvidia7"));
      assert.match(message, /On gpu-0, a user cannot see the 8 GPUs: nvidia-smi says: GPU-0\n/);
    });

    it("fails on an A100 VM whose line has the physical sockets, until the line is corrected and the node resumed", async () => {
      const physical = (text) =>
        text.replace("SocketsPerBoard=4 CoresPerSocket=24", "SocketsPerBoard=2 CoresPerSocket=48");
      await lab.reload(lab.stack, physical);
      try {
        await setState("a100-0", "POWER_UP");
        await lab.untilNode("a100-0", /INVALID_REG/);
        assert.match(await fail(), /^These nodes do not have the hardware that their set describes: a100-0 \(.*socket/);

        await lab.reload(lab.stack);
        await lab.untilNode("a100-0", /^IDLE\+CLOUD\+DRAIN$/);
        assert.match(await fail(), /^No node of the set a100 can take a job: a100-0 \(.*socket.* resume the node/);

        await setState("a100-0", "RESUME");
        assert.match(await pass(), /^The test passed as daemon on: a100-0 fixed-0 gpu-0\.$/m);
      } finally {
        await powerDown("a100-0");
        await lab.reload(lab.stack);
        await lab.attempt("controller-0", "scontrol update NodeName=a100-0 State=IDLE");
      }
    });

    it("finds that VM valid with our line, which has a socket for each NUMA node", async () => {
      await setState("a100-0", "POWER_UP");
      await lab.untilNode("a100-0", AWAKE);
      assert.equal((await lab.show("node", "a100-0")).Gres, "gpu:4(S:0-3)");
      await powerDown("a100-0");
    });
  });
}
