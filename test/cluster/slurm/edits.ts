import assert from "node:assert/strict";
import { mergeDeep } from "../../../components/util/collections";
import { compare } from "../../../programs/offline/changes/compare";
import { recordPlatform } from "../../support/record";
import { PUBLIC_KEY } from "../../support/stacks";
import { runRecordedJob } from "../rig/jobs";

const LASTING_PODS = ["cpu-0", "cpu-1", "login-0"];
const RESTARTS_LOGIN = {
  "a root key": { login: { rootSshPublicKeys: [PUBLIC_KEY] } },
  "slurmdbd's new password": { accounting: { passwordVersions: { slurm: 2 } } },
};
const hook = (name) => `#!/bin/sh\necho ${name} >>/tmp/hooks-$SLURM_JOB_ID\n`;

export function describeEdits(context) {
  describe("an update while a job fills the fixed-size node set", () => {
    let job, containers;
    const containerIds = () =>
      Promise.all(
        LASTING_PODS.map(
          async (pod) => (await context.rig.get("v1", "Pod", pod)).status.containerStatuses[0].containerID,
        ),
      );

    async function unsafeChanges(next) {
      const before = await recordPlatform(context.args);
      const after = await recordPlatform(next);
      return compare(before.resources, after.resources).filter(({ impact }) => impact !== "safe");
    }

    /** Deploys an edit that `plan` calls safe, and returns the output of the acceptance Job. */
    async function deploySafely(edit) {
      const next = mergeDeep(context.args, edit);
      assert.deepEqual(await unsafeChanges(next), []);
      await context.deploy(next);
      return (await context.rig.outcomeOf("acceptance")).output;
    }

    before(async () => {
      await context.deployed();
      job = await context.ada.submit("srun sleep 7200", "--nodes=2 --exclusive --mem=0");
      await context.ada.untilJob(job, "RUNNING");
      containers = await containerIds();
    });
    afterEach(async () => {
      assert.deepEqual(await containerIds(), containers, "A worker or login has restarted.");
      assert.equal(await context.ada.field(job, "State:,RestartCnt:"), "RUNNING0");
      assert.match(await context.rig.exec("cpu-1", "pgrep --list-full --exact sleep"), /sleep 7200/);
    });
    after(() => context.ada.attempt(`scancel ${job}`));

    it("adds a user, an account, a partition, a setting and an idle time, and passes with no free node", async () => {
      const output = await deploySafely({
        accounts: { ml: { maxCpus: 2 } },
        users: { bo: { accounts: ["ml", "genomics"] }, cy: { uid: 2003, accounts: ["ml"] } },
        partitions: { short: { nodeSets: ["cpu"], maxTime: "30" } },
        slurm: { idleMinutes: 2, settings: { MaxArraySize: "10001" } },
      });
      assert.match(output, /^Not checked: a scheduled job on cpu-0, which is busy/m);
      assert.match(output, /^The test passed as daemon on: cpu-0\.$/m);
      assert.equal(await context.rig.get("v1", "Pod", "burst-0"), undefined);
      // No waiting: what the deployment declared works as soon as it ends.
      await context.bo.run("id cy; sbatch --test-only --account=ml --partition=short --array=10000 --wrap=true");
    });

    it("adds a node set, more nodes, a new minimum, a feature, a prolog and an epilog", async () => {
      const { vmSize } = context.args.nodeSets.cpu;
      await deploySafely({
        nodeSets: {
          cpu: { nodes: 3, features: ["fast"] },
          burst: { minNodes: 1, maxNodes: 3 },
          later: { vmSize, maxNodes: 1 },
        },
        partitions: { later: { nodeSets: ["later"] } },
        slurm: { prolog: hook("prolog"), epilog: hook("epilog") },
      });
      const ran = await context.ada.run("srun --constraint=fast sh -c 'echo $SLURM_JOB_ID; hostname'");
      const [id, node] = ran.split("\n");
      assert.equal(node, "cpu-2");
      const hooks = () => context.rig.exec(node, `cat /tmp/hooks-${id}`);
      await context.rig.until("the epilog", async () => (await hooks()) === "prolog\nepilog", 60);
      assert.equal(await context.ada.run("sinfo --noheader --nodes=burst-0 --format=%T"), "idle");
    });

    it("leaves a worker's subPath files mountable in a container", async () => {
      const file = "/etc/enroot/enroot.conf.d/custom-dirs.conf";
      const mounted = await context.rig.exec("cpu-0", `touch /run/copy; mount --bind ${file} /run/copy; cat /run/copy`);
      assert.match(mounted, /^ENROOT_DATA_PATH/);
    });

    it("applies a drain, a second login node, a larger share and more database memory", async () => {
      const output = await deploySafely({
        nodeSets: { cpu: { drain: true }, burst: { minNodes: 0 } },
        login: { replicas: 2 },
        shares: { shared: { sizeGiB: 512 } },
        accounting: { memoryGiB: 6 },
      });
      assert.match(output, /^The test passed/m);
      assert.equal(await context.ada.run("sinfo --noheader --nodes=cpu-2 --partition=cpu --format=%T"), "maint");
      await deploySafely({ nodeSets: { cpu: { drain: false } } });
      await runRecordedJob(context.rig, context.ada.attempt);
    });

    for (const [what, edit] of Object.entries(RESTARTS_LOGIN)) {
      it(`restarts only the login nodes for ${what}, as plan says`, async () => {
        const { rig } = context;
        const next = mergeDeep(context.args, edit);
        const reasons = new Set((await unsafeChanges(next)).map(({ reason }) => reason));
        assert.deepEqual([...reasons], ["The login nodes restart, which ends every session and interactive job."]);
        const loginUid = async () => (await rig.get("v1", "Pod", "login-0"))?.metadata.uid;
        const old = await loginUid();
        await context.deploy(next);
        await rig.until("a new login-0", async () => ((await loginUid()) ?? old) !== old);
        await rig.until("sshd", async () => (await context.ada.attempt("true")).status === 0);
        await rig.untilReady("login-0");
        containers = containers.with(-1, (await containerIds()).at(-1));
        await runRecordedJob(context.rig, context.ada.attempt);
      });
    }
  });
}
