import assert from "node:assert/strict";

const HOOK = "/mnt/jail/hook";

export function describeAcceptanceAttempts(lab) {
  describe("the acceptance Job, when its test job ends badly or late", () => {
    const pass = () => lab.passJob(lab.stack, "acceptance");

    /** Makes a script Slurm's Epilog or TaskProlog, or both. */
    async function runAs(settings, script) {
      await lab.admin(`printf '#!/bin/sh\\n%s\\n' "$1" >${HOOK}; chmod +x ${HOOK}`, script);
      const lines = settings.map((setting) => `${setting}=${HOOK}`).join("\n");
      await lab.reload(lab.stack, (text) => text.replace(/^epilog=.*/im, lines));
    }
    afterEach(async () => {
      await lab.cancelJobs();
      await lab.reload(lab.stack);
      await lab.admin(`rm --force ${HOOK}*`);
    });

    it("fails if the epilog drains the node after the job has succeeded, and tests no other node", async () => {
      await runAs(["Epilog"], "/bin/sleep 3; exit 1");
      try {
        assert.match(await lab.failJob(lab.stack, "acceptance"), /fixed-0 went out of service: Epilog error/);
        assert.doesNotMatch((await lab.show("node", "gpu-0")).State, /DRAIN/);
      } finally {
        await lab.cancelJobs();
        await lab.admin("for node in fixed-0 gpu-0; do scontrol update NodeName=$node State=UNDRAIN || true; done");
      }
    });

    it("tries again in the queue, although its failed job holds the node for longer than a retry takes", async () => {
      const failAndLinger = "[ $SLURM_SCRIPT_CONTEXT = epilog_slurmd ] && : >$0.ran && /bin/sleep 30";
      await runAs(["TaskProlog", "Epilog"], `[ -e $0.ran ] || { ${failAndLinger}; }`);
      const output = await pass();
      assert.doesNotMatch(output, /Not checked/);
      assert.match(output, /^Attempt 1 failed\. .*TaskProlog/m);
    });

    it("tries again if the worker restarts under the job", async () => {
      await runAs(["TaskProlog"], "[ -e $0.ran ] || /bin/sleep 60");
      const passing = pass();
      await lab.untilPasses("controller-0", "squeue --all --steps --noheader | grep daemon");
      await lab.admin(`touch ${HOOK}.ran; scontrol update NodeName=fixed-0 State=DOWN Reason="The worker restarted"`);
      await Promise.race([passing, lab.untilJobSays("acceptance", "Attempt 1 failed")]).finally(() =>
        lab.attempt("controller-0", "scontrol update NodeName=fixed-0 State=IDLE"),
      );
      assert.match(await passing, /^The test passed as daemon on: fixed-0 gpu-0\.$/m);
    });

    // The tests above have given daemon its account.
    it("does not take the test job of an earlier deployment for a user's", async () => {
      const flags = ["--uid=daemon", "--job-name=acceptance-earlier", "--partition=normal", "--exclusive", "--mem=0"];
      await lab.untilJob(await lab.submit("sleep 28", ...flags), /RUNNING/);
      assert.doesNotMatch(await pass(), /Not checked/);
    });
  });
}
