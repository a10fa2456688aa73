import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { sum } from "../../../components/util/collections";
import { ROOT } from "../../support/files";
import { secretValue } from "../../support/pods";
import { recordPlatform } from "../../support/record";
import { SMALL } from "../../support/stacks";
import { startBlobStorage } from "../rig/blob-storage";
import { clickHouseHosts } from "../rig/clickhouse";
import { startMachine } from "../rig/machine";
import { startMariaDb } from "../rig/mariadb";
import { eventually } from "../rig/processes";
import { configureSlurm, localNode, startMunge, startSlurmctld, startSlurmd, startSlurmdbd } from "../rig/slurm";
import { sacct, VIEW_QUERY } from "./sacct";

const ARGS = {
  ...SMALL,
  name: "my-hpc",
  kubernetes: { ...SMALL.kubernetes, servicePool: { nodes: 3 } },
  nodeSets: {
    cpu: { vmSize: "Standard_D4ds_v5", nodes: 2, pricePerHour: 0.5 },
    "gpu-t4": { vmSize: "Standard_NC4as_T4_v3", nodes: 1, pricePerHour: 3600 },
  },
  accounting: { memoryGiB: 4, backup: {} },
  analytics: { backup: {} },
};
/** Restored into Galera, after every password has changed. */
const RESTORED = {
  ...ARGS,
  accounting: {
    ...ARGS.accounting,
    replicas: 3,
    restore: { time: "2026-03-01T12:00:00Z" },
    passwordVersions: { root: 2, slurm: 2, reader: 2 },
  },
};
const NODES = ["cpu-0", "cpu-1", "gpu-t4-0"];
const USERS = { ada: [2001, "genomics"], bo: [2002, "ml"], guest: [2003] };
const ODD_NAME = `it's "odd"; -- \\N\tü`;

describe("the job history, from real Slurm through real MariaDB into the ClickHouse engine", () => {
  let machine, stack, mariadb, slurmdbd, slurmctld, slurmds, clickhouse, pods, blobs, backup, firstBackup;
  /** Every run that sacct has reported since the start, as it last did. */
  let history = [];

  const submit = (user, script, ...flags) =>
    machine.exec("setpriv", [
      ...[`--reuid=${user}`, `--regid=${user}`, "--clear-groups", "sbatch", "--parsable", "--chdir=/"],
      ...["--output=/dev/null", "--mem=100", ...flags, `--wrap=${script}`],
    ]);
  const until = async (job, ...states) => {
    const statesOf = () => machine.exec("sacct", ["-XDnP", `--jobs=${job}`, "--format=State"]);
    let seen;
    const isThere = async () => isDeepStrictEqual((seen = (await statesOf()).match(/^\w+/gm)), states);
    await eventually(() => `job ${job} to be ${states}, not ${seen}`, isThere);
  };
  const succeeds = async (workload, runner = pods) => {
    const { status, output } = await runner.run(workload);
    assert.equal(status, 0, output);
    return output;
  };
  /** Where only the data differs, a sync spares itself the seconds that a pod takes. */
  const syncWithoutPod = () => succeeds("sync", clickhouse);
  const fails = async (workload, reason) => {
    const { status, output } = await pods.run(workload);
    assert.equal(status, 1, output);
    assert.match(output, reason);
  };
  const assertWhole = async (replica = 0) => assert.deepEqual(await clickhouse.rows(VIEW_QUERY, replica), history);
  const status = async () => (await clickhouse.rows("SELECT * FROM slurm.sync_status"))[0];
  const deploy = async (args) => {
    stack = await recordPlatform(args);
    const { serverCASecretRef } = stack.inputs("SlurmCluster").spec.slurmNodes.accounting.externalDB.tls;
    clickhouse.deploy(stack, { [serverCASecretRef]: { "ca.crt": mariadb.authority } }, blobs.podEnv);
  };
  const startCluster = async () => {
    slurmctld = await startSlurmctld(machine);
    slurmds = await Promise.all(NODES.map((node) => startSlurmd(machine, node)));
  };

  before(async () => {
    [machine, stack] = await Promise.all([startMachine(), recordPlatform(ARGS)]);
    for (const [name, [id]] of Object.entries(USERS)) {
      machine.append("/etc/passwd", `${name}:x:${id}:${id}::/:/bin/sh`);
      machine.append("/etc/group", `${name}:x:${id}:`);
    }
    configureSlurm(machine, ARGS.name, [
      ...NODES.map((node, index) =>
        localNode(node, index, `CPUs=4 RealMemory=4000 ${index === 2 ? "Gres=gpu:1" : ""}`),
      ),
      "PartitionName=batch Nodes=cpu-[0-1] Default=YES",
      "PartitionName=all Nodes=ALL",
    ]);
    machine.write("/etc/slurm/gres.conf", "NodeName=gpu-t4-0 Name=gpu File=/dev/null\n");
    [mariadb, blobs] = await Promise.all([
      startMariaDb(machine, stack),
      startBlobStorage(machine, stack, "analytics"),
      startMunge(machine),
    ]);
    clickhouse = clickHouseHosts(machine);
    await deploy(ARGS);
    pods = await clickhouse.startPods();
  });
  after(() => Promise.all([machine?.stop(), pods?.stop()]));

  it("is set up before Slurm has ever started, and shows as stalled until it has", async () => {
    assert.match(await succeeds("setup"), /not registered/);
    const { is_stalled, last_sync, last_failure_message } = await status();
    assert.deepEqual([is_stalled, last_sync], [1, null]);
    assert.match(last_failure_message, /not registered the cluster my-hpc/);
  });

  it("proves a backup in the first deployment, while it has no job", async () => {
    assert.match(await succeeds("list-backups", clickhouse), /There is no backup/);
    firstBackup = /Wrote the backup (\w+), and read its 0 jobs back/.exec(await succeeds("backup-first"))[1];
  });

  it("has a database that slurmdbd reaches over TLS, with no complaint about its tuning", async () => {
    slurmdbd = await startSlurmdbd(machine, stack, mariadb.authority);
    assert.match(slurmdbd.log(), /slurmdbd version .* started/);
    assert.doesNotMatch(slurmdbd.log(), /not recommended|innodb_/i);
    const tls = `SELECT @@require_secure_transport, variable_value > 0
      FROM information_schema.global_status WHERE variable_name = 'SSL_FINISHED_ACCEPTS'`;
    assert.equal(await mariadb.sql(tls), "1\t1");
  });

  describe("with jobs of every kind", () => {
    let running, suspended, array;

    before(async () => {
      await machine.shell(`sacctmgr -i add cluster ${ARGS.name}; sacctmgr -i add account genomics,ml`);
      await machine.shell("sacctmgr -i add user ada account=genomics; sacctmgr -i add user bo account=ml");
      await startCluster();
    });

    it("equals sacct while they wait, run and are suspended", async () => {
      const ended = {
        COMPLETED: await submit("ada", "sleep 2", "--nodes=3", "--partition=all", `--job-name=${ODD_NAME}`),
        FAILED: await submit("bo", "sleep 1; exit 3", "--nodelist=cpu-1"),
      };
      for (const [state, job] of Object.entries(ended)) await until(job, state);
      await until(await submit("guest", "kill -KILL $$"), "FAILED");
      await until(await submit("bo", "sleep 3", "--partition=all", "--gres=gpu:1"), "COMPLETED");

      running = await submit("ada", "sleep 600", "--cpus-per-task=2", "--requeue");
      suspended = await submit("bo", "sleep 600");
      array = await submit("ada", "sleep 1", "--array=1-4%2", "--hold");
      await Promise.all([until(running, "RUNNING"), until(suspended, "RUNNING"), until(array, "PENDING")]);
      await succeeds("sync");
      // Slurm does not mark the row as changed for this.
      await machine.exec("scontrol", ["suspend", suspended]);
      await until(suspended, "SUSPENDED");
      await syncWithoutPod();

      history = await sacct(machine);
      await assertWhole();
      assert.deepEqual(
        await clickhouse.rows("SELECT array_tasks_waiting AS tasks FROM slurm.jobs WHERE state = 'PENDING'"),
        [{ tasks: 4 }],
      );
      backup = await mariadb.backUp();
    });

    it("equals sacct once they have been resumed, requeued, cancelled and split into tasks", async () => {
      await machine.shell(`scontrol resume ${suspended}; scontrol release ${array}; scontrol requeue ${running}`);
      await until(running, "REQUEUED", "PENDING");
      await machine.shell(`scontrol update job=${running} StartTime=now`);
      await until(array, ...Array(4).fill("COMPLETED"));
      const neverStarted = await submit("guest", "true", "--hold");
      await until(neverStarted, "PENDING");
      await machine.exec("scancel", [running, suspended, neverStarted]);
      await until(running, "REQUEUED", "CANCELLED");
      await Promise.all([until(suspended, "CANCELLED"), until(neverStarted, "CANCELLED")]);
      await syncWithoutPod();

      history = await sacct(machine);
      assert.equal(history.length, 12);
      await assertWhole();
      assert.equal((await status()).is_stalled, 0);
    });

    it("writes nothing in a second sync", async () => {
      const written = () => clickhouse.rows("SELECT max(_block_number) FROM slurm.job_records");
      const before = await written();
      await syncWithoutPod();
      assert.deepEqual(await written(), before);
      await assertWhole();
    });

    it("sums CPU and GPU hours as sacct does, by user, account and partition", async () => {
      const rows = await clickhouse.rows(`
        SELECT user, account, partition, round(3600 * sum(cpu_hours)) AS cpu, round(3600 * sum(gpu_hours)) AS gpu
        FROM slurm.usage_by_day GROUP BY ALL ORDER BY ALL`);
      const expected = [
        ["2003", 2003, "batch"],
        ...["ada", "bo"].flatMap((user) => ["all", "batch"].map((partition) => [user, USERS[user][0], partition])),
      ].map(([user, id, partition]) => {
        const runs = history.filter((run) => run.uid === id && run.partition === partition);
        const seconds = (resource) => sum(runs.map((run) => run.elapsed * run[resource]));
        return { user, account: runs[0].account, partition, cpu: seconds("cpus"), gpu: seconds("gpus") };
      });
      assert.deepEqual(rows, expected);
      assert.ok(rows.some(({ gpu }) => gpu > 0));
    });

    it("has sacct's waits, and its failures by cause and by node", async () => {
      const waits = history.filter(({ start }) => start).map(({ wait_seconds }) => wait_seconds);
      assert.deepEqual(
        await clickhouse.rows("SELECT sum(runs) AS runs, max(max_seconds) AS longest FROM slurm.queue_waits"),
        [{ runs: waits.length, longest: Math.max(...waits) }],
      );
      assert.deepEqual(await clickhouse.rows("SELECT cause, failures FROM slurm.failures_by_cause ORDER BY cause"), [
        { cause: "EXIT 3", failures: 1 },
        { cause: "SIGNAL 9", failures: 1 },
      ]);
      assert.deepEqual(await clickhouse.rows("SELECT node FROM slurm.failures_by_node WHERE cause = 'EXIT 3'"), [
        { node: "cpu-1" },
      ]);
    });

    it("charges a job for its share of each node, at that node's price", async () => {
      const rows = await clickhouse.rows(`
        SELECT account, round(sum(cost), 6) AS total FROM slurm.cost_by_account
        WHERE node_set_name = 'gpu-t4' GROUP BY account ORDER BY account`);
      const [oneCpuOfFour, wholeGpu] = history.filter(({ partition }) => partition === "all");
      assert.deepEqual(rows, [
        { account: "genomics", total: oneCpuOfFour.elapsed / 4 },
        { account: "ml", total: wholeGpu.elapsed },
      ]);
    });

    it("answers every query in the docs", async () => {
      const queries = readFileSync(join(ROOT, "docs/administrators/analytics.md"), "utf8")
        .match(/(?<=```sql\n)[^`]+/g)
        .flatMap((block) => block.split(";\n"))
        .filter((query) => query.trim());
      assert.ok(queries.length >= 5);
      for (const query of queries) assert.notDeepEqual(await clickhouse.rows(query), [], query);
    });

    it("lets the reader change nothing, and reach neither accounting nor the backups", async () => {
      for (const sql of [
        "TRUNCATE TABLE slurm.job_records",
        "SELECT * FROM mysql(slurm_accounting, table = 'qos_table')",
        "SELECT * FROM azureBlobStorage('https://localhost', 'analytics', 'x', 'CSV', 'auto', 'a String')",
      ]) {
        const { output } = await clickhouse.ask("reader", sql);
        assert.match(output, /ACCESS_DENIED|READONLY/, `${sql}\n${output}`);
      }
    });

    it("reads accounting as a user who can do nothing else", async () => {
      const { settings } = stack.inputs("ClickHouseInstallation").spec.configuration;
      const [user, password] = ["user", "password"].map((key) => settings[`named_collections/slurm_accounting/${key}`]);
      const login = [
        `--host=${mariadb.host}`,
        "--ssl",
        `--user=${user}`,
        `--password=${secretValue(stack, password.valueFrom.secretKeyRef)}`,
      ];
      const { output } = await machine.attempt("mariadb", [
        "--no-defaults",
        ...login,
        "-e",
        "DELETE FROM slurm_acct_db.qos_table",
      ]);
      assert.match(output, /DELETE command denied/);
    });

    it("keeps the jobs that slurmdbd purges", async () => {
      await slurmdbd.stop();
      const nextWeek = ["env", "FAKETIME=+7d", "LD_PRELOAD=/usr/$LIB/faketime/libfaketimeMT.so.1"];
      slurmdbd = await startSlurmdbd(machine, stack, mariadb.authority, nextWeek);
      await machine.exec("sacctmgr", ["-i", "archive", "dump", "Directory=/run", "PurgeJobAfter=1days"]);
      assert.deepEqual(await sacct(machine), []);
      await syncWithoutPod();
      await assertWhole();
    });

    it("fails visibly while the database is away", async () => {
      await slurmdbd.stop();
      await mariadb.stop();
      const before = await status();
      await fails("sync", /connect/i);
      const { last_sync, last_failure_message } = await status();
      assert.equal(last_sync, before.last_sync);
      assert.match(last_failure_message, /connect/i);
    });

    it("lets slurmdbd sign in to a restored database, whose older rows do not undo the history", async () => {
      mariadb = await startMariaDb(machine, await recordPlatform(RESTORED), backup);
      await deploy(RESTORED);
      slurmdbd = await startSlurmdbd(machine, stack, mariadb.authority);
      const restored = await sacct(machine);
      assert.deepEqual(
        restored.slice(-3).map(({ state }) => state),
        ["RUNNING", "SUSPENDED", "PENDING"],
      );
      await succeeds("sync");
      await assertWhole();
    });

    it("keeps both jobs when ids start again, and ends a job that the database has lost", async () => {
      const abandoned = await submit("ada", "sleep 600", "--job-name=abandoned");
      await until(abandoned, "RUNNING");
      await syncWithoutPod();
      for (const daemon of [...slurmds, slurmctld, slurmdbd]) await daemon.stop();
      await mariadb.sql("DROP DATABASE slurm_acct_db; CREATE DATABASE slurm_acct_db");
      await machine.shell("rm -r /var/spool/slurm/*");
      slurmdbd = await startSlurmdbd(machine, stack, mariadb.authority);
      await startCluster();
      await until(await submit("root", "true"), "COMPLETED");
      await syncWithoutPod();

      const [again] = await sacct(machine);
      assert.equal(again.job_id, history[0].job_id);
      const [lost] = (await clickhouse.rows(VIEW_QUERY)).filter(({ name }) => name === "abandoned");
      assert.deepEqual([lost.state, lost.end >= lost.start], ["LOST", true]);
      history = [...history, lost, again];
      await assertWhole();
    });

    it("seeds a new host from an old one, and not before the old one answers", async () => {
      await deploy({ ...RESTORED, analytics: { ...ARGS.analytics, replicas: 2 } });
      clickhouse.toggleReachable(0);
      await fails("setup", /main-0-1: This host is new/);
      clickhouse.toggleReachable(0);
      assert.match(await succeeds("setup"), /main-0-1: Seeding from chi-analytics-main-0-0/);
      await assertWhole(1);
      assert.doesNotMatch(await succeeds("sync"), /Seeding/);
    });

    it("is backed up through workload identity, and comes back after every disk is lost", async () => {
      const [, name] = /Wrote the backup (\w+)/.exec(await succeeds("backup"));
      const written = [`dated/${firstBackup}`, `dated/${name}`, "latest"].flatMap((folder) => [
        `${folder}/job_records.parquet`,
        `${folder}/node_sets.parquet`,
      ]);
      assert.deepEqual(await blobs.blobNames(), written);
      assert.notEqual((await status()).last_backup, null);

      await deploy(RESTORED);
      clickhouse.loseDisk(0);
      await syncWithoutPod();
      await fails("backup", /lacks 13 jobs of the latest backup/);
      assert.deepEqual(await blobs.blobNames(), written, "the failed backup has left blobs");

      const [HALF, DAMAGED] = ["20200101T000000Z", "20200102T000000Z"];
      const jobRecords = await blobs.download("latest/job_records.parquet");
      for (const folder of [HALF, DAMAGED]) await blobs.upload(`dated/${folder}/job_records.parquet`, jobRecords);
      await blobs.upload(`dated/${DAMAGED}/node_sets.parquet`, "damaged");
      const listed = (await succeeds("list-backups", clickhouse)).trim().split("\n");
      assert.deepEqual(listed, [DAMAGED, firstBackup, name, "latest"]);

      const left = await clickhouse.rows(VIEW_QUERY);
      const restoring = (from) => ({ ...RESTORED, analytics: { ...ARGS.analytics, restore: { backup: from } } });
      await deploy(restoring(HALF));
      await fails("setup", new RegExp(`no whole backup ${HALF}.* ${name}, latest`));
      await deploy(restoring(DAMAGED));
      assert.match((await clickhouse.run("setup")).output, /node_sets\.parquet/);
      assert.deepEqual(await clickhouse.rows(VIEW_QUERY), left);
      await deploy(restoring("latest"));
      await succeeds("setup");
      await assertWhole();
      await succeeds("backup");
    });

    it("refuses a schema that a later release has written", async () => {
      await clickhouse.ask("sync", "INSERT INTO slurm.schema_versions (version) SELECT 999");
      await fails("sync", /version 999, which a later release wrote/);
    });
  });
});
