import assert from "node:assert/strict";
import { chmodSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { mergeDeep } from "../../../components/util/collections";
import { MISSING_QOS_ERROR, WITH_MISSING_QOS } from "../rig/fatal-config";
import { refillJail } from "../rig/jail";

export function describeFailures(context) {
  describe("pulumi up", () => {
    async function assertFails(edit, cause) {
      const { status, output } = await context.rig.attemptUp(mergeDeep(context.args, edit));
      assert.notEqual(status, 0, "The deployment succeeded.");
      assert.match(output.slice(output.indexOf("Diagnostics:")), cause);
    }
    before(() => context.deployed());

    it("fails with the controller's error for a fatal slurm.conf, and succeeds once that is reverted", async () => {
      await assertFails(WITH_MISSING_QOS, MISSING_QOS_ERROR);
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

    it("fails if the jail does not let users load PMIx, without which no user's srun starts", async () => {
      const library = realpathSync(join(context.rig.cluster.share("jail"), "usr/lib/x86_64-linux-gnu/libpmix.so.2"));
      const edit = { slurm: { settings: { MaxJobCount: "40000" } } };
      chmodSync(library, 0o600);
      try {
        assert.match((await context.ada.attempt("srun true")).output, /Invalid MPI type 'pmix'/);
        await assertFails(edit, /a user cannot use srun in a job: .*pmix/);
      } finally {
        chmodSync(library, 0o644);
      }
      await context.deploy(mergeDeep(context.args, edit));
    });

    it("succeeds after the documented commands have refilled a broken jail, and keeps homes and queue", async () => {
      const { ada, rig } = context;
      await ada.run("echo kept >notes");
      const held = await ada.submit("true", "--hold");
      rmSync(join(rig.cluster.share("jail"), "usr/bin/bash"));

      await refillJail(rig);
      assert.equal(await ada.run("srun cat notes"), "kept");
      assert.equal(await ada.field(held, "State"), "PENDING");
    });
  });
}
