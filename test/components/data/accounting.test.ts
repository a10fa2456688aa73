import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { AccountingDatabase, SlurmPlatform } from "../../../components";
import { maskSecrets } from "../../../programs/offline/values";
import { warnedAt } from "../../support/errors";
import { jobPod, secretValue } from "../../support/pods";
import { record, recordPlatform } from "../../support/record";
import { LARGE, SMALL } from "../../support/stacks";

const secretsOf = (stack) => stack.all("v1:Secret").map(({ inputs }) => inputs.metadata.name);
const slurmdbdOf = (stack) => stack.inputs("SlurmCluster").spec.slurmNodes.accounting;
const RESTORE = { time: "2026-03-01T12:00:00Z" };

const backupContainer = {
  accountUrl: "https://backups.blob.core.windows.net",
  containerName: "accounting",
  clientId: "client",
  serviceAccountName: "backup",
};
const recordAlone = (change = {}) =>
  record(() => void new AccountingDatabase("db", { name: "db", namespace: "lab", backupContainer, ...change }));

describe("the accounting database", () => {
  it("is tuned for slurmdbd from its memory", async () => {
    for (const [args, memory, pool, log] of [
      [SMALL, "8Gi", 4096, 1024],
      [LARGE, "16Gi", 8192, 2048],
    ]) {
      const { myCnf, resources } = (await recordPlatform(args)).inputs("MariaDB").spec;
      const settings = Object.fromEntries(myCnf.split("\n").map((line) => line.split("=")));
      assert.deepEqual(
        [resources.limits.memory, settings.innodb_buffer_pool_size, settings.innodb_log_file_size],
        [memory, `${pool}M`, `${log}M`],
      );
      assert.deepEqual([settings.innodb_lock_wait_timeout, settings.innodb_snapshot_isolation], ["900", "OFF"]);
    }
  });

  it("is on a managed disk that outlives its claim, and can follow it to another zone in production", async () => {
    for (const [args, skuName] of [
      [SMALL, "Premium_LRS"],
      [LARGE, "Premium_ZRS"],
    ]) {
      const stack = await recordPlatform(args);
      const { metadata, provisioner, reclaimPolicy, parameters } = stack.all("StorageClass")[0].inputs;
      assert.deepEqual(stack.inputs("MariaDB").spec.storage, { size: "64Gi", storageClassName: metadata.name });
      assert.deepEqual([provisioner, reclaimPolicy, parameters], ["disk.csi.azure.com", "Retain", { skuName }]);
    }
  });

  it("has Slurm's database, user and grant, each awaited and none dropped with its resource", async () => {
    const stack = await recordPlatform(SMALL);
    const database = stack.inputs("Database");
    const user = stack.inputs("User", "slurm");
    const grant = stack.inputs("Grant", "slurm");
    assert.deepEqual(
      [database.spec.name, grant.spec.database, grant.spec.username],
      ["slurm_acct_db", "slurm_acct_db", user.spec.name],
    );
    assert.ok(secretsOf(stack).includes(user.spec.passwordSecretKeyRef.name));
    for (const { metadata, spec } of [database, user, grant]) {
      assert.deepEqual([metadata.annotations["pulumi.com/waitFor"], spec.cleanupPolicy], ["condition=Ready", "Skip"]);
    }
  });

  it("runs as the image's user, who can write to the disk, since it overrides the operator's context", async () => {
    const stack = await recordPlatform(LARGE);
    for (const kind of ["MariaDB", "PhysicalBackup"]) {
      const { runAsNonRoot, runAsUser, runAsGroup, fsGroup } = stack.inputs(kind).spec.podSecurityContext;
      assert.deepEqual([runAsNonRoot, runAsUser, runAsGroup, fsGroup], [true, 999, 999, 999]);
    }
  });

  it("runs Galera on different nodes and zones, with a PDB, and has slurmdbd write to the primary", async () => {
    const stack = await recordPlatform({ ...LARGE, accounting: { replicas: 3 } });
    const { galera, affinity, topologySpreadConstraints, podDisruptionBudget, tls } = stack.inputs("MariaDB").spec;
    assert.deepEqual(
      [galera.config, affinity, topologySpreadConstraints[0].topologyKey, podDisruptionBudget, tls.required],
      [
        { reuseStorageVolume: true },
        { antiAffinityEnabled: true },
        "topology.kubernetes.io/zone",
        { maxUnavailable: 1 },
        true,
      ],
    );
    assert.equal(slurmdbdOf(stack).externalDB.host, "accounting-db-primary.research.svc.cluster.local");
  });

  it("is backed up in production and not in development, as an identity that only its container admits", async () => {
    assert.deepEqual((await recordPlatform(SMALL)).all("(PhysicalBackup|BlobContainer)"), []);
    const stack = await recordPlatform(LARGE);
    const { storage, serviceAccountName, maxRetention } = stack.inputs("PhysicalBackup").spec;
    const { accountName } = stack.inputs("StorageAccount", "backups");
    assert.deepEqual(storage.azureBlob, {
      serviceURL: `https://${accountName}.blob.core.windows.net`,
      containerName: "accounting",
      prefix: "accounting-db",
    });
    assert.equal(maxRetention, "720h");
    assert.equal(
      stack.inputs("FederatedIdentityCredential", "accounting").subject,
      `system:serviceaccount:research:${serviceAccountName}`,
    );
    assert.match(stack.inputs("RoleAssignment", "backups-accounting").scope, /\/containers\/accounting$/);
  });

  it("is restored under a new name from where it was backed up, and goes on backing up there", async () => {
    const old = await recordPlatform(LARGE);
    const restored = await recordPlatform({ ...LARGE, accounting: { restore: RESTORE } });
    const { metadata, spec } = restored.inputs("MariaDB");
    const { azureBlob } = old.inputs("PhysicalBackup").spec.storage;
    assert.deepEqual(spec.bootstrapFrom, {
      azureBlob,
      backupContentType: "Physical",
      targetRecoveryTime: RESTORE.time,
    });
    assert.equal(metadata.name, "accounting-db-260301120000");
    assert.deepEqual(restored.inputs("PhysicalBackup").spec.storage, { azureBlob });
    for (const { inputs } of restored.all("v1alpha1:(Database|User|Grant|PhysicalBackup)"))
      assert.equal(inputs.spec.mariaDbRef.name, metadata.name);
    assert.ok(slurmdbdOf(restored).externalDB.host.startsWith(`${metadata.name}.`));
  });

  it("gives a server an hour to start, and the operator as long for each server of a recovery", async () => {
    for (const replicas of [1, 3]) {
      const { startupProbe } = (await recordAlone({ replicas })).inputs("MariaDB").spec;
      assert.equal(startupProbe.periodSeconds * startupProbe.failureThreshold, 3600);
    }
    const { recovery } = (await recordAlone({ replicas: 3 })).inputs("MariaDB").spec.galera;
    assert.deepEqual(
      [recovery.podRecoveryTimeout, recovery.podSyncTimeout, recovery.clusterBootstrapTimeout],
      ["60m", "60m", "180m"],
    );
  });

  it("turns off Galera's automatic recovery, even where the operator has turned it on and owns the field", async () => {
    const { metadata, spec } = (await recordAlone({ replicas: 3 })).inputs("MariaDB");
    assert.deepEqual([spec.galera.recovery?.enabled, metadata.annotations["pulumi.com/patchForce"]], [false, "true"]);
  });

  it("is deleted in the background with Galera, whose ClusterRoleBinding blocks foreground deletion", async () => {
    const policyOf = async (replicas) =>
      (await recordAlone({ replicas })).inputs("MariaDB").metadata.annotations["pulumi.com/deletionPropagationPolicy"];
    assert.deepEqual([await policyOf(3), await policyOf(1)], ["background", undefined]);
  });

  it("lets Galera's recovery finish again when a restored database is recreated on its disks", async () => {
    const jobOf = async (restore) => (await recordAlone({ replicas: 3, restore })).inputs("Job", "finish-recovery");
    assert.notDeepEqual((await jobOf(RESTORE)).spec, (await jobOf({ ...RESTORE, reuseDisks: true })).spec);
  });

  it("is not restarted by an update when it has no disk", async () => {
    const strategyOf = async (kind) =>
      (await recordAlone({ storage: { kind }, backupContainer: undefined })).inputs("MariaDB").spec.updateStrategy.type;
    assert.deepEqual([await strategyOf("NodeLocal"), await strategyOf("ManagedDisk")], ["OnDelete", undefined]);
  });

  it("is pulled from none of the upstream registries that are being retired", async () => {
    const { resources } = await recordPlatform(SMALL);
    assert.doesNotMatch(JSON.stringify(resources), /(helm|docker-registry\d)\.mariadb\.com/);
  });

  it("retries a backup in a new pod, within its timeout", async () => {
    const backups = (await recordAlone({ extraBackup: "now", backup: { timeoutMinutes: 180 } })).all("PhysicalBackup");
    assert.deepEqual(
      backups.map(({ inputs }) => `${inputs.spec.restartPolicy} ${inputs.spec.timeout}`),
      ["Never 180m", "Never 180m"],
    );
  });

  it("holds its connection back until an extra backup has succeeded, and not merely ended", async () => {
    const stack = await recordAlone({ extraBackup: "now" });
    const backup = stack.one("PhysicalBackup", "now");
    assert.match(backup.inputs.metadata.annotations["pulumi.com/waitFor"], /"Complete"\)\]\.reason\}=JobComplete$/);
    assert.ok(stack.awaitedBy(backup).has(stack.one("Job", "first-backup")));
  });

  it("verifies a backup when it is created or restored, and never waits for the nightly ones", async () => {
    const stack = await recordAlone();
    assert.ok(stack.awaitedBy(stack.one("Job", "first-backup")).has(stack.one("PhysicalBackup")));
    assert.equal(stack.inputs("PhysicalBackup").metadata.annotations, undefined);
    const proofWith = async (change) => (await recordAlone(change)).inputs("Job", "first-backup").spec.template;
    assert.deepEqual(await proofWith({ memoryGiB: 16, backup: { retentionDays: 7 } }), await proofWith({}));
    assert.notDeepEqual(await proofWith({ restore: RESTORE }), await proofWith({}));
    assert.deepEqual((await recordAlone({ backup: { enabled: false } })).all("Job"), []);
  });

  it("checks a restore before it deletes the running servers, or takes their network policy away", async () => {
    const stack = await recordAlone({ restore: RESTORE });
    const check = stack.one("Job", "check-restore");
    for (const kind of ["MariaDB", "NetworkPolicy"]) assert.ok(stack.awaitedBy(stack.one(kind)).has(check), kind);
    assert.equal(check.inputs.spec.backoffLimit, 0);
    assert.equal(jobPod(stack, "check-restore").container.command.at(-1), RESTORE.time);
  });

  for (const time of [
    "2026-03-01 12:00:00Z",
    "2026-03-01T12:00:00+0000",
    "2026-03-01T17:30:00+05:30",
    "2026-02-28T23:30:00-12:30",
  ]) {
    it(`restores to ${time} as to the same moment in UTC`, async () => {
      const stack = await recordAlone({ restore: { time } });
      const { metadata, spec } = stack.inputs("MariaDB");
      assert.equal(metadata.name, "db-260301120000");
      assert.equal(spec.bootstrapFrom.targetRecoveryTime, RESTORE.time);
      assert.equal(jobPod(stack, "check-restore").container.command.at(-1), RESTORE.time);
    });
  }

  it("gives a restore time's milliseconds to the operator, and whole seconds to the check", async () => {
    const time = "2026-03-01T12:00:00.123Z";
    const stack = await recordAlone({ restore: { time } });
    const { metadata, spec } = stack.inputs("MariaDB");
    assert.deepEqual([metadata.name, spec.bootstrapFrom.targetRecoveryTime], ["db-260301120000", time]);
    assert.equal(jobPod(stack, "check-restore").container.command.at(-1), RESTORE.time);
  });

  it("returns to an earlier restore under its name, without the source that the operator would reject", async () => {
    const restored = (await recordAlone({ restore: RESTORE })).inputs("MariaDB");
    const returned = (await recordAlone({ restore: { ...RESTORE, reuseDisks: true } })).inputs("MariaDB");
    const { bootstrapFrom, ...rest } = restored.spec;
    assert.ok(bootstrapFrom);
    assert.deepEqual(returned, { ...restored, spec: rest });
  });

  it("unpacks a backup on a disk of its own when asked", async () => {
    const { bootstrapFrom } = (await recordAlone({ restore: { ...RESTORE, stagingGiB: 512 } })).inputs("MariaDB").spec;
    assert.equal(bootstrapFrom.stagingStorage?.persistentVolumeClaim.resources.requests.storage, "512Gi");
  });

  it("does not belong to the Slurm cluster, so that it outlives that", async () => {
    const stack = await recordPlatform(SMALL);
    for (const resource of stack.all("(MariaDB|v1alpha1:Database|Namespace)")) {
      assert.ok(![...stack.awaitedBy(resource)].some(({ type }) => type.endsWith(":SlurmCluster")), resource.name);
    }
  });

  it("rotates a password when its version is raised, and restarts only what uses it", async () => {
    const before = await recordPlatform(SMALL);
    const changedBy = async (change) => {
      const after = await recordPlatform({ ...SMALL, ...change });
      return before.resources
        .filter(({ inputs }, index) => !isDeepStrictEqual(inputs, after.resources[index].inputs))
        .map(({ type }) => type.split(":").pop())
        .filter((kind) => kind !== "RandomPassword")
        .sort();
    };
    const stored = ["Secret", "Secret"];
    assert.deepEqual(await changedBy({ accounting: { passwordVersions: { slurm: 1 } } }), []);
    assert.deepEqual(await changedBy({ accounting: { passwordVersions: { root: 2 } } }), stored);
    assert.deepEqual(await changedBy({ accounting: { passwordVersions: { slurm: 2 } } }), [...stored, "SlurmCluster"]);
    for (const change of [
      { accounting: { passwordVersions: { reader: 2 } } },
      { analytics: { passwordVersions: { admin: 2 } } },
    ])
      assert.deepEqual(await changedBy(change), ["ClickHouseInstallation", ...stored]);
    assert.deepEqual(await changedBy({ analytics: { passwordVersions: { operator: 2 } } }), ["Release", ...stored]);
  });
});

describe("an external accounting database", () => {
  const external = {
    host: "db.example.org",
    user: "slurm",
    password: "first-Pa55",
    reader: { user: "bi", password: "read-Pa55" },
  };

  it("replaces the built-in database and its operator, for Slurm and for analytics", async () => {
    const stack = await recordPlatform({ ...SMALL, accounting: { external } });
    assert.deepEqual([...stack.all("MariaDB"), ...stack.all("Release", "mariadb-operator")], []);
    const { host, user, passwordSecretKeyRef } = slurmdbdOf(stack).externalDB;
    assert.deepEqual([host, user, secretValue(stack, passwordSecretKeyRef)], ["db.example.org", "slurm", "first-Pa55"]);
    const { settings } = stack.inputs("ClickHouseInstallation").spec.configuration;
    assert.equal(settings["named_collections/slurm_accounting/user"], "bi");
    assert.doesNotMatch(JSON.stringify(maskSecrets({ resources: stack.resources, outputs: stack.outputs })), /Pa55/);
    assert.deepEqual(warnedAt(stack, "external-database-without-tls"), ["accounting.external.caCertificate"]);
  });

  it("restarts slurmdbd when its password changes, which may be another resource's output", async () => {
    const podOf = async (password) => {
      const args = { ...SMALL, accounting: { external: { ...external, password } } };
      return slurmdbdOf(await record(() => void new SlurmPlatform("platform", args))).slurmdbd;
    };
    assert.deepEqual(await podOf(Promise.resolve(external.password)), await podOf(external.password));
    assert.notDeepEqual(await podOf("second-Pa55"), await podOf(external.password));
  });
});
