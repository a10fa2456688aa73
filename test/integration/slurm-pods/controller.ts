import assert from "node:assert/strict";
import { AWAKE, stackWith } from "./lab";

// Only slurmd's own root has the jail at /mnt/jail.
const hook = (name) =>
  `#!/bin/sh\necho "${name} $SLURM_JOB_ID $([ -e /mnt/jail/etc ] && echo outside || echo jail) '$& \\\\" >>/run/hooks\n`;

const changed = ({ burst = {}, ...nodeSets } = {}) =>
  stackWith({
    nodeSets: { burst: { minNodes: 1, ...burst }, ...nodeSets },
    slurm: { idleMinutes: 1, prolog: hook("prolog"), epilog: hook("epilog") },
  });

export function describeController(lab) {
  describe("the controller, with our configuration and keep-nodes", () => {
    let stack;
    const deploy = async (changes?) => lab.deploy((stack = await changed(changes)));
    const keepNodesAgain = () => lab.passCronJob(stack, "keep-nodes");
    const stateOf = async (job) => (await lab.show("job", job)).JobState;
    /** Once a node that came up later has been idle long enough to power down, so have the others. */
    const letIdleTimePass = async () => {
      await lab.admin("scontrol update NodeName=burst-3 State=POWER_UP");
      await lab.until("burst-3 to be powered", () => lab.operator.isPowered("burst-3"));
      await lab.untilNode("burst-3", /POWERED_DOWN/);
    };
    const awakeNodes = async () => {
      const nodes = ["burst-0", "burst-1", "burst-2", "burst-3", "fixed-0"];
      const states = await Promise.all(nodes.map(async (node) => (await lab.show("node", node)).State));
      return nodes.filter((_, index) => AWAKE.test(states[index]));
    };

    before(async () => {
      await deploy();
      await lab.untilNode("burst-0", AWAKE);
    });
    afterEach(() => lab.cancelJobs());
    after(() => lab.deploy(lab.stack));

    it("has the partitions' limits and the extra settings", async () => {
      const { MaxTime, DefaultTime, MaxNodes } = await lab.show("partition", "burst");
      assert.deepEqual([MaxTime, DefaultTime, MaxNodes], ["1-00:00:00", "01:30:00", "2"]);
      assert.equal((await lab.show("partition", "urgent")).DefMemPerNode, "100");
      assert.match(await lab.admin("scontrol show config"), /^MaxArraySize += 10001$/m);
    });

    it("keeps a GPU node valid through a reload under a job that has its GPUs", async () => {
      const onGpu = (script) => lab.submit(script, "--partition=gpu", "--gpus=1", "--mem=100");
      const running = await onGpu("sleep 3000");
      await lab.untilJob(running, /RUNNING/);
      await deploy();
      await lab.untilJob(await onGpu("true"), /COMPLETED/);
      assert.deepEqual([(await lab.show("node", "gpu-0")).State, await stateOf(running)], ["MIXED+CLOUD", "RUNNING"]);
    });

    it("runs the user's prolog and epilog in the jail, as they were written", async () => {
      await lab.untilPasses("fixed-0", "test -e /opt/slurm_scripts/prolog");
      const job = await lab.submit("true", "--partition=normal");
      await lab.untilPasses("fixed-0", `grep "^epilog ${job} " /run/hooks`);
      assert.equal(
        await lab.exec("fixed-0", `grep " ${job} " /run/hooks`),
        `prolog ${job} jail '$& \\\nepilog ${job} jail '$& \\`,
      );
    });

    it("runs no prolog for the acceptance test's launch outside the queue, which no epilog would follow", async () => {
      await lab.untilPasses("fixed-0", "test -e /opt/slurm_scripts/prolog");
      const hooks = () => lab.exec("fixed-0", "touch /run/hooks; cat /run/hooks");
      const before = await hooks();
      await lab.exec("fixed-0", "srun --no-allocate --nodelist=fixed-0 --chdir=/ true");
      assert.equal(await hooks(), before);
    });

    it("lets a higher partition end only a preemptible job", async () => {
      const filler = await lab.occupy("filler");
      await lab.untilJob(filler, /RUNNING/);
      const normal = await lab.occupy("normal");
      await lab.untilJob(normal, /RUNNING/);
      await lab.untilJob(filler, /PENDING/);

      const urgent = await lab.occupy("urgent");
      await lab.untilShown("job", urgent, "Reason", /Resources/);
      await letIdleTimePass();
      assert.equal(await stateOf(normal), "RUNNING");
      await lab.admin(`scancel ${normal}`);
      await lab.untilJob(urgent, /RUNNING/);
    });

    it("powers a node up for a job, and down when idle, but no busy one and none of the minimum", async () => {
      const busy = await lab.submit("sleep 3000", "--nodelist=burst-2");
      await lab.untilJob(busy, /RUNNING/);
      await letIdleTimePass();
      assert.deepEqual(await awakeNodes(), ["burst-0", "fixed-0"]);
      assert.equal(await stateOf(busy), "RUNNING");
    });

    it("wakes a raised minimum and keeps it awake, and then has nothing more to do", async () => {
      await lab.untilNode("burst-2", /POWERED_DOWN/);
      await deploy({ burst: { minNodes: 3 } });
      for (const node of ["burst-1", "burst-2"]) await lab.untilNode(node, AWAKE);
      await letIdleTimePass();
      assert.deepEqual(await awakeNodes(), ["burst-0", "burst-1", "burst-2", "fixed-0"]);
      assert.equal(await keepNodesAgain(), "");
    });

    it("lets a lowered minimum power down", async () => {
      await deploy({ burst: { minNodes: 0 } });
      for (const node of ["burst-0", "burst-1", "burst-2"]) await lab.untilNode(node, /POWERED_DOWN/);
      assert.deepEqual(await awakeNodes(), ["fixed-0"]);
    });

    it("lets a drained set finish its jobs and start no more, until the drain ends", async () => {
      const running = await lab.submit("sleep 3000", "--partition=normal");
      await lab.untilJob(running, /RUNNING/);
      await deploy({ burst: { minNodes: 0 }, fixed: { drain: true } });
      assert.equal(await keepNodesAgain(), "");
      // As Soperator's worker does whenever its pod starts.
      await lab.attempt("controller-0", "scontrol update NodeName=fixed-0 State=UNDRAIN");
      const waiting = await lab.submit("true", "--partition=normal");
      await letIdleTimePass();
      assert.deepEqual([await stateOf(running), await stateOf(waiting)], ["RUNNING", "PENDING"]);

      await deploy({ burst: { minNodes: 0 } });
      await lab.untilJob(waiting, /COMPLETED/);
    });

    it("fails the Job, for another try, while the controller lacks a new set", async () => {
      const next = await stackWith({
        nodeSets: { later: { vmSize: "Standard_D4s_v5", nodes: 1 } },
        partitions: { later: { nodeSets: ["later"] } },
      });
      await lab.applyAll(next, "ConfigMap");
      const { succeeded, message } = await lab.attemptJob(next, "keep-nodes");
      const { status } = await lab.get("batch/v1", "Job", "keep-nodes");
      assert.deepEqual([succeeded, status.conditions.at(-1).reason], [false, "BackoffLimitExceeded"]);
      assert.match(message, /^The controller does not yet have all nodes of: later\.$/m);
    });
  });
}
