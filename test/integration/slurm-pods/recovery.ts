import assert from "node:assert/strict";
import { stackWith } from "./lab";

export function describeRecovery(lab) {
  describe("recovery", () => {
    afterEach(() => lab.cancelJobs());

    it("requeues the job of a worker that has restarted", async () => {
      const job = await lab.submit("sleep 3000", "--partition=normal");
      await lab.untilJob(job, /RUNNING/);
      await lab.restart("fixed-0");
      await lab.untilShown("job", job, "Restarts", /^1$/);
      // Slurm by itself requeues a job as young as this one, but no older one.
      const { output } = await lab.kubectl("logs", "controller-0");
      assert.match(output, new RegExp(`requeue job JobId=${job} due to failure of node fixed-0`));
      assert.match(output, /fixed-0 reason set to: The worker restarted/);
      await lab.cancelJobs();
      await lab.untilNode("fixed-0", /^IDLE\+CLOUD$/);
    });

    it("keeps every job that a controller accepted before its restart", async () => {
      const sbatch = "sbatch --parsable --hold --output=/dev/null --wrap=true";
      const submitting = lab.exec(
        "login-0",
        `rm -f /run/enough; until [[ -e /run/enough ]]; do ${sbatch} || true; touch /run/begun; sleep 0.2; done`,
      );
      await lab.untilPasses("login-0", "rm /run/begun");
      await lab.restart("controller-0");
      await lab.exec("login-0", "touch /run/enough");
      const accepted = (await submitting).split("\n");
      const known = (await lab.admin("squeue --noheader --format=%A")).split("\n");
      assert.deepEqual(known.filter((job) => accepted.includes(job)).sort(), accepted.sort());
    });

    it("removes the pod of a node that never came, and returns the node to service", async () => {
      const impatient = await stackWith({ slurm: { settings: { ResumeTimeout: "3" } } });
      lab.operator.withheld.add("burst-1");
      await lab.reload(impatient);
      await lab.admin("scontrol update NodeName=burst-1 State=POWER_UP");
      await lab.untilShown("node", "burst-1", "Reason", /^ResumeTimeout reached/);
      await lab.until("burst-1 to be given up", () => !lab.operator.isPowered("burst-1"));
      lab.operator.withheld.clear();

      assert.equal(await lab.deploy(lab.stack), "Returning burst-1, which did not start in time, to service.\n");
      // A reload decides anew which nodes may be woken.
      await lab.reload(lab.stack);
      await lab.submit("sleep 3000", "--nodelist=burst-1");
      await lab.untilNode("burst-1", /^(MIXED|ALLOCATED)\+CLOUD$/);
      await lab.cancelJobs();
      await lab.admin("scontrol update NodeName=burst-1 State=POWER_DOWN_FORCE");
    });

    it("brings the controller a change of accounts that it missed while slurmdbd restarted", async () => {
      const signal = (name) => lab.admin(`kill -${name} "$(</run/slurmctld.pid)"`);
      const sharesInController = async () =>
        (await lab.admin("scontrol show assoc_mgr flags=assoc users=ada")).match(
          /UserName=ada\(.*\s+SharesRaw[^=]*=(\d+)/,
        )[1];
      await signal("STOP");
      try {
        await lab.restart("accounting");
        await lab.untilPasses("login-0", "sacctmgr --immediate modify user ada set FairShare=7");
      } finally {
        await signal("CONT");
      }
      assert.equal(await sharesInController(), "1");

      const output = await lab.passCronJob(lab.stack, "people");
      assert.match(output, /^Reloading the controller, which has missed a change of accounts\.$/m);
      assert.equal(await sharesInController(), "7");
    });
  });
}
