import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ON_THE_RIG, openDeployment } from "./rig/deployment";
import { newKey, sessionsOf } from "./rig/users";
import { describeEdits } from "./slurm/edits";
import { describeFailures } from "./slurm/failures";
import { describeFirstDeployment } from "./slurm/first-deployment";
import { describeHealth } from "./slurm/health";
import { describeIsolation } from "./slurm/isolation";
import { describeManual } from "./slurm/manual";
import { describeRecovery } from "./slurm/recovery";
import { describeScaling } from "./slurm/scaling";
import { describeStatus } from "./slurm/status";

const vmSize = "Standard_D4ds_v5";

// One cluster serves every suite, because a deployment takes minutes. Each suite can also run alone, with --grep.
describe("a stack on real pods", () => {
  const context = { rig: undefined, args: undefined, key: undefined, ada: undefined, bo: undefined, deploy, deployed };
  let isDeployed = false;

  async function deploy(args = context.args) {
    await context.rig.up(args);
    context.args = args;
    isDeployed = true;
  }

  async function deployed() {
    if (!isDeployed) await deploy();
  }

  before(async () => {
    const key = await newKey();
    const user = (uid) => ({ uid, accounts: ["genomics"], sshPublicKeys: [key.publicKey] });
    context.args = {
      ...ON_THE_RIG,
      nodeSets: { cpu: { vmSize, nodes: 2 }, burst: { vmSize, maxNodes: 2 } },
      partitions: { cpu: { nodeSets: ["cpu"], default: true }, burst: { nodeSets: ["burst"] } },
      slurm: { idleMinutes: 1, settings: { ...ON_THE_RIG.slurm.settings, ResumeTimeout: "120" } },
      accounts: { genomics: {} },
      users: { ada: user(2001), bo: user(2002) },
    };
    context.rig = await openDeployment(["services", "cpu", "burst"]);
    context.key = key;
    context.ada = sessionsOf(context.rig, "ada", key);
    context.bo = sessionsOf(context.rig, "bo", key);
  });
  after(() => context.rig?.cluster.stop());

  describeFirstDeployment(context);
  describeManual(context);
  describeStatus(context);
  describeIsolation(context);
  describeRecovery(context);
  describeScaling(context);
  describeHealth(context);
  describeEdits(context);
  describeFailures(context);

  // A suite, because Mocha would run a bare test before the suites above.
  describe("pulumi destroy", () => {
    it("removes the cluster with its operators, and leaves the users' files", async () => {
      await deployed();
      await context.ada.run("echo results >thesis");
      await context.rig.pulumi("destroy", "--yes", "--skip-preview");
      assert.deepEqual(await context.rig.cluster.client.list("v1", "Pod"), []);
      assert.equal(readFileSync(join(context.rig.cluster.share("home"), "ada/thesis"), "utf8"), "results\n");
    });
  });
});
