import assert from "node:assert/strict";
import { stackWith } from "./lab";

export function describeAwaitController(lab) {
  describe("the Job that waits for the controller", () => {
    const untilItSays = (text) => lab.untilJobSays("await-controller", text);
    after(() => lab.reload(lab.stack));

    it("waits for the files, and then for the reload", async () => {
      const next = await stackWith({ slurm: { settings: { MaxArraySize: "77" } } });
      const passing = lab.passJob(next, "await-controller");
      await untilItSays("Waiting for Soperator to write Slurm's configuration.");
      lab.operator.configure(next);
      await untilItSays("Waiting for the controller to reload its configuration.");
      await lab.admin("scontrol reconfigure");
      assert.match(await passing, /\nThe controller runs this configuration\.\n$/);
    });

    it("fails with Slurm's own words for a slurm.conf that cannot be parsed", async () => {
      // The pinned Slurm has this key, so the arguments pass. The rig's older Slurm lacks it.
      const next = await stackWith({ slurm: { settings: { PrologTimeout: "60" } } });
      lab.operator.configure(next);
      assert.match(
        await lab.failJob(next, "await-controller"),
        /^Slurm cannot read this configuration\. .*PrologTimeout/s,
      );
    });

    it("fails with the fatal error of a controller that cannot start", async () => {
      const next = await stackWith({
        // Slurm 24.11 stops for a missing QOS only where it enforces them. Slurm 25.11 always does.
        slurm: { existingQos: ["short"], settings: { AccountingStorageEnforce: "associations,limits,qos" } },
        partitions: { normal: { nodeSets: ["fixed"], settings: { QOS: "short" } } },
      });
      lab.operator.configure(next);
      await lab.attempt("controller-0", "scontrol reconfigure");
      assert.match(
        await lab.failJob(next, "await-controller"),
        /^The controller cannot start with this configuration\. fatal: Partition normal has an invalid qos \(short\)/,
      );
    });
  });
}
