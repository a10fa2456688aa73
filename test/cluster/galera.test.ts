import assert from "node:assert/strict";
import { mergeDeep } from "../../components/util/collections";
import { ON_THE_RIG, openDeployment } from "./rig/deployment";
import { MISSING_QOS_ERROR, WITH_MISSING_QOS } from "./rig/fatal-config";
import { runRecordedJob } from "./rig/jobs";

const ARGS = mergeDeep(ON_THE_RIG, {
  kubernetes: { servicePool: { nodes: 3 } },
  nodeSets: { cpu: { vmSize: "Standard_D4ds_v5", nodes: undefined, maxNodes: 1 } },
  accounting: { replicas: 3, memoryGiB: 4 },
});

describe("a stack with Galera, whose only node set scales from zero", () => {
  let rig;
  const inJail = (script) => rig.attempt("login-0", 'chroot /mnt/jail bash -c "$1"', script);
  const sql = async (pod, statement) =>
    (
      await rig.attempt(pod, 'mariadb --user=root --password="$MARIADB_ROOT_PASSWORD" -BNe "$1"', statement)
    ).stdout.trim();
  const untilClusterSize = (pod, size) =>
    rig.until(`${size} servers`, async () =>
      (await sql(pod, "SHOW STATUS LIKE 'wsrep_cluster_size'")).endsWith(`\t${size}`),
    );
  const primary = async () =>
    (await rig.get("k8s.mariadb.com/v1alpha1", "MariaDB", "accounting-db")).status.currentPrimary;

  before(async () => (rig = await openDeployment(["services-1", "services-2", "services-3", "cpu"])));
  after(() => rig?.cluster.stop());

  it("fails its first deployment with the cause, if the controller cannot start", async () => {
    const { status, output } = await rig.attemptUp(mergeDeep(ARGS, WITH_MISSING_QOS));
    assert.notEqual(status, 0);
    assert.match(output.slice(output.indexOf("Diagnostics:")), MISSING_QOS_ERROR);
  });

  it("is then deployed with three servers, and wakes a node for its test job", async () => {
    await rig.up(ARGS);
    await untilClusterSize("accounting-db-0", 3);
    assert.match((await rig.outcomeOf("acceptance")).output, /^The test passed as daemon on: cpu-0\.$/m);
  });

  it("records jobs while its primary server is down, and replicates them to that server when it returns", async () => {
    const earlier = await runRecordedJob(rig, inJail);
    const lost = await primary();
    const { nodeName } = (await rig.get("v1", "Pod", lost)).spec;
    await rig.kubectl("cordon", nodeName);
    await rig.cluster.onNode(nodeName, "pkill -KILL --exact mariadbd");
    await rig.kubectl("delete", "pod", lost, "--grace-period=1");
    await rig.until("another primary", async () => (await primary()) !== lost);
    await untilClusterSize(await primary(), 2);
    const later = await runRecordedJob(rig, inJail);

    await rig.kubectl("uncordon", nodeName);
    await rig.untilReady(lost);
    await untilClusterSize(lost, 3);
    const jobs = `SELECT COUNT(*) FROM slurm_acct_db.lab_job_table WHERE id_job IN (${earlier}, ${later})`;
    assert.equal(await sql(lost, jobs), "2");
  });
});
