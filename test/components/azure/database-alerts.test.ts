import assert from "node:assert/strict";
import { Alerts } from "../../../components";
import { errorsOf, pathsOf } from "../../support/errors";
import { record, recordPlatform } from "../../support/record";
import { OWN_ZONES as dnsZones, EVERYTHING, LARGE, OWN, SMALL, OWN_SUBNETS as subnets } from "../../support/stacks";

const MONITORED = { ...SMALL, monitoring: { enabled: true } };

const queryOf = (stack, alert) => stack.inputs("ScheduledQueryRule", alert).criteria.allOf[0].query;
const overdueIn = (stack) => stack.all("ScheduledQueryRule", "-overdue").map(({ inputs }) => inputs.ruleName);

describe("the alert for an overdue backup", () => {
  it("watches each database that takes backups, in the logs of their account", async () => {
    const stack = await recordPlatform(LARGE);
    assert.deepEqual(overdueIn(stack), ["research-accounting-backup-overdue", "research-analytics-backup-overdue"]);
    const { workspaceId, logs } = stack.inputs("DiagnosticSetting", "backups");
    assert.ok(logs.some(({ category }) => category === "StorageWrite"));
    assert.deepEqual(stack.inputs("ScheduledQueryRule", "accounting-backup-overdue").scopes, [workspaceId]);
    const { accountName } = stack.inputs("StorageAccount", "backups");
    assert.ok(queryOf(stack, "accounting-backup-overdue").includes(`AccountName == "${accountName}"`));
    assert.deepEqual(overdueIn(await recordPlatform(MONITORED)), []);
  });

  it("counts only a committed blob, under the prefix that the backup writes last", async () => {
    const stack = await recordPlatform(LARGE);
    const { containerName, prefix } = stack.inputs("PhysicalBackup", "accounting").spec.storage.azureBlob;
    const query = queryOf(stack, "accounting-backup-overdue");
    assert.ok(query.includes(`"/${containerName}/${prefix}/physicalbackup-"`), query);
    assert.ok(query.includes('OperationName in ("PutBlob", "PutBlockList") and StatusCode == "201"'), query);
  });

  it("counts only the last table that the job history's backup writes", async () => {
    const stack = await recordPlatform(LARGE);
    const script = stack.inputs("ConfigMap", "-history").data["job-history.sh"];
    const [, table] = /^readonly tables=\(.* (\w+)\)$/m.exec(script);
    const [, folder] = [...script.matchAll(/^ +write_backup "\$host" (\S+)$/gm)].at(-1);
    const { containerName } = stack.inputs("BlobContainer", "analytics");
    assert.ok(queryOf(stack, "analytics-backup-overdue").includes(`"/${containerName}/${folder}/${table}.parquet"`));
  });

  it("waits for as long as a backup may take", async () => {
    const taking = (timeoutMinutes) => ({ blobPrefix: "db/", schedule: "30 2 * * *", timeoutMinutes });
    const databases = { usual: taking(undefined), slow: taking(250), slowest: taking(1440) };
    const backups = { workspaceId: "id", accountName: "backups", databases };
    const stack = await record(
      () => void new Alerts("alerts", { name: "team", resourceGroupName: "team", location: "westus3", backups }),
    );
    const alerts = Object.keys(databases).map((key) => stack.inputs("ScheduledQueryRule", `${key}-backup-overdue`));
    assert.deepEqual(
      alerts.map(({ criteria, autoMitigate }) => [/to ago\((\w+)\)/.exec(criteria.allOf[0].query)[1], autoMitigate]),
      [
        ["3h", true],
        ["7h", true],
        ["26h", false],
      ],
    );
  });

  it("follows each database's own schedule, and resolves itself only where it can see the last run", async () => {
    const backups = (schedule) => ({ backup: { schedule } });
    const stack = await recordPlatform({
      ...MONITORED,
      accounting: backups("15 */12 * * *"),
      analytics: backups("0 3 1 * 0"),
    });
    const [daily, rarer] = stack.all("ScheduledQueryRule", "-overdue").map(({ inputs }) => inputs);
    assert.deepEqual([daily.autoMitigate, rarer.autoMitigate], [true, false]);
    assert.match(daily.criteria.allOf[0].query, /"minute", Time\) in \(15\).*hourofday\(Time\) in \(0, 12\)\n/s);
    assert.match(rarer.criteria.allOf[0].query, /\(dayofmonth\(Time\) in \(1\) or toint\(.*\) in \(0\)\)/);
  });

  it("needs no agent, and so watches on an existing cluster too", async () => {
    const stack = await recordPlatform({
      ...LARGE,
      network: { addressSpace: "10.8.0.0/20" },
      kubernetes: { version: "1.35", podCidr: "192.168.0.0/16" },
      existing: { subnets, dnsZones, cluster: { id: OWN.cluster } },
    });
    assert.deepEqual([overdueIn(stack).length, stack.all("ScheduledQueryRule").length], [2, 2]);
  });

  it("reports every invalid argument at once", () => {
    const databases = { "My DB": { blobPrefix: "", schedule: "weekly", timeoutMinutes: 0 } };
    const args = {
      name: "team",
      resourceGroupName: "team",
      location: "westus3",
      backups: { workspaceId: "id", accountName: "backups", databases },
      cluster: { clusterId: "id", namespace: "team", databasePods: ['a" or true'] },
    };
    const paths = pathsOf(errorsOf(() => new Alerts("alerts", args)));
    assert.deepEqual(paths.map((path) => path.replace(/^backups.*My DB\W*/, "backup:")).sort(), [
      "backup:",
      "backup:blobPrefix",
      "backup:schedule",
      "backup:timeoutMinutes",
      "cluster.databasePods.0",
    ]);
  });
});

describe("the alert for a database's disk", () => {
  it("watches the pods of MariaDB, ClickHouse and Keeper, with one alert for each claim", async () => {
    const stack = await recordPlatform({ ...EVERYTHING, analytics: { replicas: 2 } });
    const [{ query, dimensions }] = stack.inputs("ScheduledQueryRule", "database-disk-full").criteria.allOf;
    const prefixes = [...query.matchAll(/podName\) startswith "([^"]+)"/g)].map(([, prefix]) => prefix);
    const nameOf = (kind) => stack.inputs(kind).metadata.name;
    assert.deepEqual(prefixes, [
      nameOf("MariaDB"),
      `chi-${nameOf("ClickHouseInstallation")}`,
      `chk-${nameOf("ClickHouseKeeperInstallation")}`,
    ]);
    assert.deepEqual(dimensions, [{ name: "Claim", operator: "Include", values: ["*"] }]);
  });

  it("has the agent collect volume usage, and store no other metric", async () => {
    const { dataSources, dataFlows } = (await recordPlatform(LARGE)).inputs("DataCollectionRule");
    assert.deepEqual(
      dataSources.extensions[0].streams,
      dataFlows.flatMap(({ streams }) => streams),
    );
    const metrics = dataFlows.find(({ streams }) => streams.includes("Microsoft-InsightsMetrics"));
    assert.match(metrics.transformKql, /^source \| where Name == 'pvUsedBytes'/);
    assert.equal(metrics.streams.length, 1);
  });

  it("is left out where there is no database", async () => {
    const external = { host: "db.example.org", user: "slurm", password: "not-for-the-log" };
    const stack = await recordPlatform({ ...MONITORED, accounting: { external }, analytics: { enabled: false } });
    assert.deepEqual(stack.all("ScheduledQueryRule", "disk-full"), []);
  });
});
