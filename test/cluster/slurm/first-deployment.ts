import assert from "node:assert/strict";

/** Kills the restore as soon as the jail has the two directories that make Soperator's Job consider it complete. */
const INTERRUPT_FILL = `for _ in {1..90000}; do
  [[ -d $JAIL/dev && -d $JAIL/usr ]] && pkill -KILL --exact restic && exit
  sleep 0.01
done
exit 1`;

export function describeFirstDeployment(context) {
  describe("the first deployment", () => {
    it("ends with a complete jail, although the first fill is interrupted", async () => {
      const { cluster } = context.rig;
      const interruption = cluster.onNode("services", `JAIL=${cluster.share("jail")}\n${INTERRUPT_FILL}`);
      await context.deploy();
      assert.equal((await interruption).status, 0, "The fill was never interrupted.");
      assert.equal(await context.ada.run("stat --format=%a / /usr /var"), "755\n755\n755");
    });

    it("lets a declared user log in by SSH, and run sbatch across two nodes", async () => {
      await context.deployed();
      const { ada, rig } = context;
      const job = await ada.submit('srun sh -c "echo \\$(id -un) \\$(hostname)"', "--nodes=2");
      await ada.untilJob(job, "COMPLETED");
      assert.equal(await ada.run(`sort job-${job}.log`), "ada cpu-0\nada cpu-1");
      const recorded = () => ada.run(`sacct --allocations --noheader --parsable2 --jobs=${job} --format=Account,State`);
      await rig.until("the job's record", async () => (await recorded()) === "genomics|COMPLETED");
    });

    it("has run its test job, without starting a node or leaving anything behind", async () => {
      await context.deployed();
      const { ada, rig } = context;
      const { output } = await rig.outcomeOf("acceptance");
      assert.match(output, /^The test passed as daemon on: cpu-0\.$/m);
      assert.doesNotMatch(output, /Not checked/);
      assert.equal(await rig.get("v1", "Pod", "burst-0"), undefined);
      assert.equal(
        await ada.run("sinfo --all --noheader --format=%R; ls -A /shared /home"),
        "burst\ncpu\n/home:\nada\nbo\n\n/shared:",
      );
    });

    it("shows no change in a further preview, although the operators have filled in defaults", async () => {
      await context.deployed();
      assert.deepEqual(await context.rig.changes(), []);
    });
  });
}
