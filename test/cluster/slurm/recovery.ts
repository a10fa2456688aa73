import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Slurm itself requeues a younger job when its node registers again. */
const OLD_JOB_SECONDS = 70;

export function describeRecovery(context) {
  describe("a restart", () => {
    const restart = async (pod) => {
      await context.rig.kubectl("delete", "pod", pod);
      await context.rig.untilReady(pod);
    };
    const untilControllerAnswers = () =>
      context.rig.until("the controller", async () => (await context.ada.attempt("scontrol ping")).status === 0);
    before(() => context.deployed());
    afterEach(() => context.rig.attempt("login-0", "chroot /mnt/jail scancel --user=ada"));

    it("of slurmd alone keeps the jobs, and of the whole worker requeues or ends them", async () => {
      const { ada, rig } = context;
      const batch = await ada.submit("sleep 3600", "--nodelist=cpu-0");
      const interactive = ada.attempt("srun --nodelist=cpu-0 sleep 3600");
      await ada.untilJob(batch, "RUNNING");
      await sleep(OLD_JOB_SECONDS * 1000);

      const slurmdStart = () => ada.run("scontrol show node cpu-0 | grep --only-matching 'SlurmdStartTime=[^ ]*'");
      const before = await slurmdStart();
      await rig.exec("cpu-0", "pkill --exact slurmd");
      await rig.until("slurmd to register again", async () => (await slurmdStart()) !== before);
      assert.equal(await ada.run("squeue --noheader --Format=State:,RestartCnt:"), "RUNNING0\nRUNNING0");

      await restart("cpu-0");
      await rig.until("the batch job to be requeued", async () => (await ada.field(batch, "RestartCnt")) === "1", 180);
      assert.notEqual((await interactive).status, 0);
      assert.equal(await ada.run("srun --nodelist=cpu-0 hostname"), "cpu-0");
    });

    it("of a worker requeues its job, even if the controller is killed soon after", async () => {
      const { ada, rig } = context;
      const job = await ada.submit("sleep 3600", "--nodelist=cpu-0");
      await ada.untilJob(job, "RUNNING");
      await sleep(OLD_JOB_SECONDS * 1000);
      await restart("cpu-0");
      const isIdle = async () => (await ada.run("sinfo --noheader --nodes=cpu-0 --format=%T")) === "idle";
      await rig.until("cpu-0 to be back in service", isIdle);
      // A change to any node has the controller save all nodes, within five seconds, and no job.
      await rig.exec("login-0", "chroot /mnt/jail scontrol update NodeName=cpu-1 Comment=changed");
      await sleep(7000);
      await rig.cluster.onNode("services", "pkill -KILL --exact slurmctld");
      await untilControllerAnswers();
      assert.match(await ada.run(`scontrol show job ${job}`), /\bRestarts=1 /);
    });

    it("of the controller loses no job that it accepted", async () => {
      const { ada, rig } = context;
      const submitting = ada.attempt(
        "until [ -e stop ]; do timeout 2 sbatch --parsable --hold --wrap=true 2>/dev/null; sleep 0.2; done; rm stop",
      );
      await rig.until("a first job", async () => (await ada.run("squeue --noheader --states=PENDING")) !== "");
      await restart("controller-0");
      await untilControllerAnswers();
      await ada.run("touch stop");
      const accepted = (await submitting).stdout.split("\n").filter(Boolean);
      const queued = (await ada.run("squeue --noheader --format=%A")).split("\n");
      assert.ok(accepted.length > 0);
      assert.equal(new Set(accepted).size, accepted.length, "An id was given out twice.");
      assert.deepEqual(
        accepted.filter((job) => !queued.includes(job)),
        [],
      );
    });

    it("of slurmdbd does not leave the controller without a change of accounts that it missed", async () => {
      const { bo, rig } = context;
      const sacctmgr = (command) => rig.attempt("login-0", `chroot /mnt/jail sacctmgr --immediate ${command}`);
      const canSubmit = async () => (await bo.attempt("sbatch --test-only --wrap=true")).status === 0;
      await sacctmgr("delete user bo");
      await rig.until("bo to lose the account", async () => !(await canSubmit()));

      // Holds open the few seconds in which slurmdbd is back, and the controller has not yet connected to it.
      await rig.cluster.onNode("services", "pkill -STOP --exact slurmctld");
      try {
        await rig.kubectl("delete", "pod", "--selector=app.kubernetes.io/component=accounting", "--grace-period=1");
        await rig.until("slurmdbd", async () => (await sacctmgr("add user bo account=genomics")).status === 0);
      } finally {
        await rig.cluster.onNode("services", "pkill -CONT --exact slurmctld");
      }
      await untilControllerAnswers();
      const { succeeded, output } = await rig.runCronJob(await rig.get("batch/v1", "CronJob", "people"));
      assert.ok(succeeded, output);
      assert.ok(await canSubmit(), output);
    });
  });

  describe("a step in salloc", () => {
    before(() => context.deployed());

    it("is notified by the controller when the step before it ends", async () => {
      // Without that notification, srun retries only after three minutes.
      const steps = "srun sleep 5 & sleep 2; timeout 120 srun echo second";
      assert.match(await context.ada.run(`salloc --quiet --nodes=1 --ntasks=1 bash -c '${steps}'`), /^second$/m);
      assert.doesNotMatch((await context.rig.kubectl("logs", "controller-0")).output, /Unable to resolve "login-0"/);
    });
  });
}
