import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { mergeDeep } from "../../../components/catalog/collections";

export function describeFailures(context) {
  describe("pulumi up", () => {
    async function assertFails(edit, cause) {
      const { status, output } = await context.rig.attemptUp(mergeDeep(context.args, edit));
      assert.notEqual(status, 0, "The deployment succeeded.");
      assert.match(output.slice(output.indexOf("Diagnostics:")), cause);
    }
    before(() => context.deployed());

    it("fails with the controller's own words for a fatal slurm.conf, and succeeds once that is undone", async () => {
      await assertFails(
        { slurm: { settings: { SchedulerType: "sched/none" } } },
        /The controller cannot start with this configuration\. fatal: .*sched/,
      );
      await context.deploy();
      assert.equal(await context.ada.run("srun id -un"), "ada");
    });

    it("fails for a broken jail, and succeeds with the same stack file once that is repaired", async () => {
      const edit = { slurm: { settings: { MaxJobCount: "30000" } } };
      const jail = context.rig.cluster.share("jail");
      chmodSync(jail, 0o777);
      try {
        await assertFails(edit, /The jail is broken: its root folder is drwxrwxrwx/);
      } finally {
        chmodSync(jail, 0o755);
      }
      await context.deploy(mergeDeep(context.args, edit));
      assert.equal(await context.ada.run("srun id -un"), "ada");
    });
  });
}
