import assert from "node:assert/strict";

export function describeScaling(context) {
  describe("an autoscaling node set", () => {
    const pods = async () =>
      (await context.rig.kubectl("get", "pods", "--selector=slurm.nebius.ai/nodeset=burst", "--output=name")).stdout;
    const states = () => context.ada.run("sinfo --noheader --partition=burst --format=%T");
    const untilNoPods = () => context.rig.until("the set's pods to go", async () => (await pods()) === "", 300);
    before(() => context.deployed());

    it("removes the pod of a node whose VM never starts, and then returns the node to service", async () => {
      const { ada, rig } = context;
      await rig.kubectl("cordon", "burst");
      try {
        const job = await ada.submit("true", "--partition=burst --nodes=2");
        await rig.until("both nodes to fail", async () => (await states()) === "down~");
        await ada.run(`scancel ${job}`);
        await untilNoPods();
      } finally {
        await rig.kubectl("uncordon", "burst");
      }
      const { succeeded, output } = await rig.runCronJob(await rig.get("batch/v1", "CronJob", "keep-nodes"));
      assert.ok(succeeded, output);
      assert.equal(await states(), "idle~");
    });

    it("grows from zero for a job, and shrinks to zero when idle", async () => {
      const { ada } = context;
      assert.equal(await pods(), "");
      const job = await ada.submit("hostname", "--partition=burst");
      await ada.untilJob(job, "COMPLETED");
      assert.match(await ada.run(`cat job-${job}.log`), /^burst-\d$/);
      await untilNoPods();
    });
  });
}
