import { agentPool, HELM_FORMS, object, ON_POOL } from "./reliability-support";
import { describeRule } from "./rows";
import { helmRelease } from "./support";

const ACCOUNTING = "spec.slurmNodes.accounting";
const CLUSTER = "spec.configuration.clusters.0";

/** The ways to declare a MariaDB server, each with the path to the server's settings. */
const MARIADB_FORMS = [
  { kind: "MariaDB", at: "spec", base: {} },
  { kind: "SlurmCluster", at: `${ACCOUNTING}.mariadbOperator`, base: { enabled: true } },
];

const accountingServer = (fields = {}) => object("MariaDB", { "spec.database": "slurm_acct_db", ...fields });
const attached = (kind, spec) => object(kind, { spec: { mariaDbRef: { name: "test" }, ...spec } });

describe("the tables of the accounting and database rules", () => {
  describeRule("accounting-connection", ({ reportsCase, acceptsCase }) => {
    const cluster = (host) =>
      object("SlurmCluster", { [`${ACCOUNTING}.externalDB`]: { enabled: true, host, user: "slurm" } });
    for (const host of ["test-primary", "test-secondary"])
      reportsCase(
        `the host ${host} of a single server`,
        [object("MariaDB"), cluster(host)],
        `${ACCOUNTING}.externalDB.host`,
      );
    const requiring = (require) => [object("MariaDB"), cluster("test"), attached("User", { name: "slurm", require })];
    for (const [key, value] of Object.entries({ x509: true, issuer: "/CN=ca", subject: "/CN=slurm" }))
      reportsCase(`a user with require.${key}`, requiring({ [key]: value }), `${ACCOUNTING}.externalDB.user`);
    acceptsCase("a user with require.ssl", requiring({ ssl: true }));
  });

  describeRule("slurm-accounting", ({ reportsCase, acceptsCase }) => {
    const externalDb = `${ACCOUNTING}.externalDB`;
    const complete = {
      [`${ACCOUNTING}.enabled`]: true,
      "spec.slurmNodes.rest.enabled": true,
      [`${externalDb}.enabled`]: true,
      [`${externalDb}.host`]: "db",
      [`${externalDb}.user`]: "slurm",
      [`${externalDb}.passwordSecretKeyRef.name`]: "db",
      [`${externalDb}.passwordSecretKeyRef.key`]: "password",
    };
    const cluster = (changes) => object("SlurmCluster", { ...complete, ...changes });
    acceptsCase("a complete external database", cluster({}));
    for (const path of Object.keys(complete)) reportsCase(`a missing ${path}`, cluster({ [path]: undefined }), path);
    acceptsCase(
      "mariadbOperator instead",
      cluster({ [`${externalDb}.enabled`]: false, [`${ACCOUNTING}.mariadbOperator.enabled`]: true }),
    );
  });

  describeRule("slurmdbd-snapshot-isolation", ({ reportsCase, acceptsCase }) => {
    const server = (section, value) =>
      accountingServer({ "spec.myCnf": `[${section}]\ninnodb_snapshot_isolation=${value}` });
    for (const value of ["OFF", "0", "false"]) acceptsCase(`the value ${value}`, server("mariadb", value));
    for (const section of ["mysqld", "mariadbd", "server", "galera"])
      acceptsCase(`OFF in [${section}]`, server(section, "OFF"));
    reportsCase("OFF in [client]", server("client", "OFF"), "spec.myCnf");
    acceptsCase("the default of 11.6.1", accountingServer({ "spec.image": "mariadb:11.6.1" }));
    reportsCase("the default of 11.6.2", accountingServer({ "spec.image": "mariadb:11.6.2" }), "spec.myCnf");
  });

  describeRule("slurmdbd-tuning", ({ reportsCase, acceptsCase }) => {
    const minimums = {
      innodb_buffer_pool_size: 2 ** 31,
      innodb_log_file_size: 2 ** 25,
      innodb_lock_wait_timeout: 450,
      max_allowed_packet: 2 ** 24,
    };
    const server = (settings) => {
      const lines = Object.entries(settings).map(([name, value]) => `${name}=${value}`);
      return accountingServer({ "spec.myCnf": ["[mariadb]", ...lines].join("\n") });
    };
    acceptsCase("the minimums", server(minimums));
    for (const [name, minimum] of Object.entries(minimums))
      reportsCase(`${name}=${minimum - 1}`, server({ ...minimums, [name]: minimum - 1 }), "spec.myCnf", `^${name} `);
    reportsCase("the default buffer pool and lock timeout", server({}), ["spec.myCnf", "spec.myCnf"]);
  });

  describeRule("password-characters", ({ reportsCase, acceptsCase }) => {
    for (const { kind, path, unsafe, safe } of [
      { kind: "SlurmCluster", path: `${ACCOUNTING}.externalDB.passwordSecretKeyRef`, unsafe: "# \t\n", safe: "&<" },
      {
        kind: "ClickHouseInstallation",
        path: "spec.configuration.users.a/password.valueFrom.secretKeyRef",
        unsafe: "&<",
        safe: "# ",
      },
    ]) {
      const stack = (text) => [
        object("Secret", { "stringData.password": `a${text}b` }),
        object(kind, { [path]: { name: "test", key: "password" } }),
      ];
      for (const character of unsafe)
        reportsCase(`${JSON.stringify(character)} for a ${kind}`, stack(character), path, `"${unsafe[0]}"`);
      acceptsCase(`"${safe}" for a ${kind}`, stack(safe));
    }
  });

  describeRule("database-fits-pool", ({ reportsCase, acceptsCase }) => {
    const pool = (count) => agentPool({ vmSize: "Standard_D4ds_v5", count });
    const template = "spec.templates.podTemplates.0";
    for (const [kind, selector, path] of [
      ["MariaDB", "spec.nodeSelector", "spec.resources.requests.memory"],
      [
        "ClickHouseInstallation",
        `${template}.spec.nodeSelector`,
        `${template}.spec.containers.0.resources.requests.memory`,
      ],
    ]) {
      const stack = (memory) => [pool(1), object(kind, { [selector]: ON_POOL, [path]: memory })];
      acceptsCase(`a ${kind} that requests half a node`, stack("8Gi"));
      reportsCase(`a ${kind} that requests a whole node`, stack("16Gi"), path, "allocatable memory");
    }
    const storage = "spec.storage.storageClassName";
    const withDisk = (skuName, poolFields) => [
      agentPool(poolFields),
      object("StorageClass", { parameters: { skuName } }),
      object("MariaDB", { "spec.nodeSelector": ON_POOL, [storage]: "test" }),
    ];
    reportsCase(
      "a premium disk on a size without premium storage",
      withDisk("Premium_LRS", { vmSize: "Standard_D4d_v5" }),
      storage,
      "cannot attach premium",
    );
    for (const vmSize of ["Standard_D4ds_v5", "Standard_M8ms"]) {
      reportsCase(
        `a Premium SSD v2 on a ${vmSize} without zones`,
        withDisk("PremiumV2_LRS", { vmSize }),
        storage,
        "^Premium SSD v2",
      );
      acceptsCase(
        `a Premium SSD v2 on a ${vmSize} in a zone`,
        withDisk("PremiumV2_LRS", { vmSize, availabilityZones: ["1"] }),
      );
    }
    for (const [type, nodes] of Object.entries({ ShardAntiAffinity: 2, ClickHouseAntiAffinity: 6 })) {
      const clickhouse = object("ClickHouseInstallation", {
        [`${CLUSTER}.layout`]: { shardsCount: 3, replicasCount: 2 },
        [template]: { podDistribution: [{ type }], spec: { nodeSelector: ON_POOL } },
      });
      acceptsCase(`${type} on ${nodes} nodes`, [pool(nodes), clickhouse]);
      reportsCase(`${type} on fewer nodes`, [pool(nodes - 1), clickhouse], `${CLUSTER}.layout`, "anti-affinity");
    }
  });

  describeRule("database-redundancy", ({ reportsCase, acceptsCase }) => {
    for (const [kind, path] of [
      ["MariaDB", "spec.replicas"],
      ["ClickHouseInstallation", `${CLUSTER}.layout.replicasCount`],
    ]) {
      reportsCase(`a ${kind} with one replica`, object(kind, { [path]: 1 }), path);
      acceptsCase(`a ${kind} with two replicas`, object(kind, { [path]: 2 }));
    }
  });

  describeRule("backup-identity", ({ reportsCase, acceptsCase }) => {
    const annotations = { "azure.workload.identity/client-id": "id" };
    const serviceAccount = object("ServiceAccount", { metadata: { annotations } });
    for (const [kind, blob] of [
      ["PhysicalBackup", "spec.storage.azureBlob"],
      ["MariaDB", "spec.bootstrapFrom.azureBlob"],
    ]) {
      const stack = (fields) => [
        serviceAccount,
        object(kind, { [blob]: {}, "spec.serviceAccountName": "test", ...fields }),
      ];
      reportsCase(`a ${kind} without the label`, stack({}), "spec.podMetadata.labels.azure.workload.identity/use");
      for (const key of ["podMetadata", "inheritMetadata"])
        acceptsCase(
          `a ${kind} with the label in ${key}`,
          stack({ [`spec.${key}.labels`]: { "azure.workload.identity/use": "true" } }),
        );
    }
  });

  describeRule("backup-storage", ({ reportsCase, acceptsCase }) => {
    for (const kind of ["Backup", "PhysicalBackup"])
      reportsCase(`a ${kind} without storage`, object(kind), "spec.storage");
    for (const [path, tooOld, first] of [
      ["spec.storage.azureBlob", "25.10.4", "26.3.0"],
      ["spec.stagingStorage", "26.6.0", "26.6.1"],
    ]) {
      const stack = (version) => [
        helmRelease({ chart: "mariadb-operator", version }),
        object("PhysicalBackup", { "spec.storage.azureBlob": {}, [path]: {} }),
      ];
      reportsCase(`${path} with ${tooOld}`, stack(tooOld), path);
      acceptsCase(`${path} with ${first}`, stack(first));
    }
  });

  describeRule("mariadb-buffer-pool", ({ reportsCase, acceptsCase }) => {
    const server = (size) =>
      object("MariaDB", {
        "spec.myCnf": `[mariadb]\ninnodb_buffer_pool_size=${size}`,
        "spec.resources.limits.memory": "10Gi",
      });
    acceptsCase("90% of the memory limit", server("9G"));
    for (const size of ["1T", "10G", "9217M", "9437185K"]) reportsCase(`${size} in 10Gi`, server(size), "spec.myCnf");
    const path = `${ACCOUNTING}.mariadbOperator.resources.memory`;
    const cluster = (memory) =>
      object("SlurmCluster", { [`${ACCOUNTING}.mariadbOperator.enabled`]: true, [path]: memory });
    acceptsCase("Soperator's database with 36Gi", cluster("36Gi"));
    reportsCase("Soperator's database with 35Gi", cluster("35Gi"), path);
  });

  describeRule("mariadb-connections", ({ reportsCase, acceptsCase }) => {
    const stack = (privilege, maxUserConnections) => [
      accountingServer(),
      attached("User", { maxUserConnections }),
      attached("Grant", { username: "test", privileges: [privilege] }),
    ];
    for (const privilege of ["ALL", "ALL PRIVILEGES"])
      reportsCase(`49 connections with ${privilege}`, stack(privilege, 49), "");
    acceptsCase("50 connections", stack("ALL", 50));
    acceptsCase("49 connections with SELECT", stack("SELECT", 49));
  });

  describeRule("mariadb-deprecated-host", ({ reportsCase, acceptsCase }) => {
    const server = (registry) => object("MariaDB", { "spec.image": `${registry}/library/mariadb` });
    for (const registry of ["docker-registry.mariadb.com", "docker-registry3.mariadb.com"])
      reportsCase(`an image from ${registry}`, server(registry), "spec.image");
    reportsCase(
      "a repository without a path",
      helmRelease({ repositoryOpts: { repo: "https://helm.mariadb.com" } }),
      "repositoryOpts.repo",
    );
    acceptsCase("an image from docker.io", server("docker.io"));
    for (const { form, helm } of HELM_FORMS)
      for (const path of ["chart", "repositoryOpts.repo"])
        reportsCase(`${path} in ${form}`, helm({ [path]: "https://helm.mariadb.com/mariadb-operator" }), path);
  });

  describeRule("mariadb-replicas", ({ reportsCase, acceptsCase }) => {
    for (const { kind, at, base } of MARIADB_FORMS)
      reportsCase(
        `replicas without a mode in a ${kind}`,
        object(kind, { [at]: { ...base, replicas: 3 } }),
        `${at}.replicas`,
      );
    for (const mode of ["galera", "replication"]) {
      const path = `spec.${mode}.primary.podIndex`;
      const server = (replicas, index) =>
        object("MariaDB", { "spec.replicas": replicas, [`spec.${mode}.enabled`]: true, [path]: index });
      acceptsCase(`the last replica as ${mode}'s primary`, server(3, 2));
      for (const index of [-1, 3]) reportsCase(`replica ${index} as ${mode}'s primary`, server(3, index), path);
      reportsCase(`${mode} with one replica`, server(1, 0), "spec.replicas");
    }
  });

  describeRule("mariadb-security-context", ({ reportsCase }) => {
    for (const { kind, at, base } of MARIADB_FORMS)
      reportsCase(
        `a ${kind} without fsGroup`,
        object(kind, { [at]: { ...base, podSecurityContext: {} } }),
        `${at}.podSecurityContext`,
      );
  });

  describeRule("mariadb-startup-probe", ({ reportsCase, acceptsCase }) => {
    const path = "spec.startupProbe.failureThreshold";
    const server = (startupProbe) => object("MariaDB", { spec: { galera: { enabled: true }, startupProbe } });
    reportsCase("the operator's defaults", server({}), path, "within 50 seconds");
    for (const [key, enough] of Object.entries({ initialDelaySeconds: 270, periodSeconds: 94, failureThreshold: 28 })) {
      acceptsCase(`${key} ${enough}`, server({ [key]: enough }));
      reportsCase(`${key} ${enough - 1}`, server({ [key]: enough - 1 }), path);
    }
  });
});
