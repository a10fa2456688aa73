import assert from "node:assert/strict";
import { buildRelease } from "../integration/rig/release";
import { ROOT } from "../support/files";
import { ON_THE_RIG, openDeployment } from "./rig/deployment";
import { newKey, sessionsOf } from "./rig/users";

describe("a cluster that the released version deployed", () => {
  let rig;
  before(async () => (rig = await openDeployment(["services", "cpu"])));
  after(() => rig?.cluster.stop());

  it("is upgraded with its jail, homes, queue and accounting, and its running job is requeued", async () => {
    const key = await newKey();
    const args = {
      ...ON_THE_RIG,
      nodeSets: { cpu: { vmSize: "Standard_D4ds_v5", nodes: 2 } },
      accounts: { genomics: {} },
      users: { ada: { uid: 2001, accounts: ["genomics"], sudo: true, sshPublicKeys: [key.publicKey] } },
    };
    const ada = sessionsOf(rig, "ada", key);
    rig.usePackage(await buildRelease());
    await rig.up(args);
    await ada.run("echo results >thesis; sudo touch /usr/local/bin/installed");
    const finished = await ada.submit("true");
    await ada.untilJob(finished, "COMPLETED");
    const running = await ada.submit("sleep 3600");
    const held = await ada.submit("true", "--hold");
    await ada.untilJob(running, "RUNNING");

    rig.usePackage(ROOT);
    await rig.up(args);
    assert.equal(
      await ada.run("cat thesis; ls /usr/local/bin; stat --format=%a /shared"),
      "results\ninstalled\nslurm-jupyter\nslurm-sshd\n1777",
    );
    assert.equal(await ada.field(held, "State"), "PENDING");
    const runs = `sacct --duplicates --jobs=${running} --format=JobID,State,ExitCode,Start,End,NodeList`;
    assert.match(await ada.run(`scontrol show job ${running}; ${runs}`), /\bRestarts=[12] /);
    assert.match(await ada.run(`sacct --allocations --noheader --jobs=${finished} --format=State`), /COMPLETED/);
    assert.deepEqual(await rig.changes(), []);
  });
});
