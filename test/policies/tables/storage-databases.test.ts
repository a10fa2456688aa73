import { UNKNOWN } from "../../../policies/engine/field";
import { CLICKHOUSE, KEEPER, object, objectWith } from "./resources";
import { describeRule } from "./rows";
import { helmRelease, nested } from "./support";

const BACKUP_KINDS = ["Backup", "PhysicalBackup"];
const CLICKHOUSE_KINDS = [CLICKHOUSE, KEEPER];
const SOPERATOR_MARIADB = "spec.slurmNodes.accounting.mariadbOperator";
const CLAIM_TEMPLATE = "spec.templates.volumeClaimTemplates.0";
const DATA_DIRECTORIES = [
  [CLICKHOUSE, "/var/lib/clickhouse"],
  [KEEPER, "/var/lib/clickhouse-keeper/"],
];
/** Each field in which a database names a StorageClass. */
const CLASS_FIELDS = [
  ["MariaDB", "spec.storage.storageClassName"],
  ["MariaDB", "spec.storage.volumeClaimTemplate.storageClassName"],
  ["SlurmCluster", `${SOPERATOR_MARIADB}.storage.storageClassName`],
  [CLICKHOUSE, `${CLAIM_TEMPLATE}.spec.storageClassName`],
  [KEEPER, `${CLAIM_TEMPLATE}.spec.storageClassName`],
];
const MARIADB_CLASS = "spec.storage.storageClassName";

/** A database with one value at a path. A SlurmCluster gets Soperator's own MariaDB. */
function database(kind, path, value) {
  const built = objectWith(kind, path, value);
  if (kind === "SlurmCluster") built.inputs["spec"].slurmNodes.accounting.mariadbOperator.enabled = true;
  return built;
}

const inClass =
  (name) =>
  ([kind, path]) =>
    database(kind, path, name);
const pathOf = ([, path]) => path;
const mariaDbInClass = (name) => database("MariaDB", MARIADB_CLASS, name);
const mariaDbOn = (provisioner) => [mariaDbInClass("test"), object("StorageClass", { provisioner })];
const operator = (version) => helmRelease({ chart: "mariadb-operator", version });

function withDataMount([kind, mountPath], source = {}) {
  return objectWith(kind, "spec.templates.podTemplates.0.spec", {
    containers: [{ volumeMounts: [{ name: "data", mountPath }] }],
    volumes: [{ name: "data", ...source }],
  });
}

describeRule("database-ephemeral", ({ reports, accepts }) => {
  reports("a node-local class in", CLASS_FIELDS, inClass("local-path"), pathOf);
  reports(
    "the provisioner",
    ["rancher.io/local-path", "kubernetes.io/no-provisioner", "microk8s.io/hostpath", "localdisk.csi.acstor.io"],
    mariaDbOn,
    MARIADB_CLASS,
  );
  accepts("the provisioner", ["disk.csi.azure.com"], mariaDbOn);
  for (const type of ["emptyDir", "hostPath"]) {
    const mounted = (row) => withDataMount(row, { [type]: {} });
    reports(`a volume of type ${type} at`, DATA_DIRECTORIES, mounted, "spec.templates.podTemplates.0.spec.volumes.0");
  }
});

describeRule("database-on-file-share", ({ reports, accepts }) => {
  reports("a file share class in", CLASS_FIELDS, inClass("azurefile-csi"), pathOf);
  reports("the built-in class", ["azurefile", "azureblob-nfs-premium"], mariaDbInClass, MARIADB_CLASS);
  for (const provisioners of [
    ["file.csi.azure.com", "blob.csi.azure.com", "azurelustre.csi.azure.com", "kubernetes.io/azure-file"],
    ["nfs.csi.k8s.io", "smb.csi.k8s.io", "efs.csi.aws.com", "cephfs.csi.ceph.com"],
  ]) {
    reports("the provisioner", provisioners, mariaDbOn, MARIADB_CLASS);
  }
  accepts("the provisioner", ["disk.csi.azure.com", "rbd.csi.ceph.com"], mariaDbOn);
});

describeRule("database-volume-retained", ({ reports, accepts }) => {
  reports("a built-in class in", CLASS_FIELDS, inClass("default"), pathOf);
  for (const names of [
    ["default", "managed", "managed-premium", "managed-csi", "managed-csi-premium", "managed-csi-premium-v2"],
    ["azurefile-csi", "azureblob-fuse-premium"],
  ]) {
    reports("the built-in class", names, mariaDbInClass, MARIADB_CLASS);
  }
  accepts("a class that is defined elsewhere,", ["managed-retained"], mariaDbInClass);
});

describeRule("database-storage-class", ({ reports }) => {
  const fields = CLASS_FIELDS.filter(([, path]) => !path.includes("storage.volumeClaimTemplate"));
  reports("no class in", fields, inClass(undefined), pathOf);
});

describeRule("database-storage-size", ({ reports, accepts }) => {
  for (const [kind, storage] of [
    ["MariaDB", "spec.storage"],
    ["SlurmCluster", `${SOPERATOR_MARIADB}.storage`],
  ]) {
    const FIELDS = ["size", "volumeClaimTemplate.resources.requests.storage"];
    const sized = (size) => (field) => database(kind, `${storage}.${field}`, size);
    accepts(`in a ${kind} a size at`, FIELDS, sized("1Gi"));
    reports(`in a ${kind} zero at`, FIELDS, sized("0"), `${storage}.size`);
  }
});

describeRule("database-backup", ({ reports, accepts }) => {
  const withBackup = (spec) => (kind) => [object("MariaDB"), object(kind, { spec })];
  const mariaDbRef = { name: "test" };
  accepts("a scheduled", BACKUP_KINDS, withBackup({ mariaDbRef, schedule: { cron: "0 1 * * *" } }));
  reports("only an unscheduled", BACKUP_KINDS, withBackup({ mariaDbRef }), "spec.storage");
  accepts("a server beside an unidentified", BACKUP_KINDS, withBackup({}));
  accepts("an unknown name of a", ["MariaDB"], (kind) => object(kind, {}, UNKNOWN));
});

describeRule("backup-compressed-twice", ({ reports, accepts }) => {
  const PATH = "spec.restartPolicy";
  const backup = (compression, kind = "Backup") => object(kind, { spec: { compression } });
  reports("a compressed", BACKUP_KINDS, (kind) => backup("gzip", kind), PATH);
  reports("the compression", ["gzip", "bzip2"], backup, PATH);
  accepts("the compression", ["none"], backup);

  const withOperator = (version) => [operator(version), backup("gzip")];
  reports("the operator version", ["26.10.1"], withOperator, PATH);
  accepts("the operator version", ["26.10.2"], withOperator);
});

describeRule("backup-wait-ignores-failure", ({ reports, accepts }) => {
  const PATH = "metadata.annotations.pulumi.com/waitFor";
  const STATUS = 'jsonpath={.status.conditions[?(@.type=="Complete")].status}=True';
  const waiting = (wait, kind = "Backup") => objectWith(kind, "metadata.annotations", { "pulumi.com/waitFor": wait });
  const alsoWaitingFor = (wait) => waiting(JSON.stringify(["condition=Complete", wait]));
  reports("a wait for Complete on a", BACKUP_KINDS, (kind) => waiting("condition=Complete", kind), PATH);
  reports("the wait", [STATUS], waiting, PATH);
  accepts(
    "a second wait for",
    ["jsonpath={.status.conditions[0].reason}=JobComplete", "jsonpath={.status.conditions[0].message}=Success"],
    alsoWaitingFor,
  );
});

describeRule("galera-empty-bootstrap", ({ reports, accepts }) => {
  const withOperator = (version) => [operator(version), objectWith("MariaDB", "spec.galera.enabled", true)];
  reports("the operator version", ["26.6.0"], withOperator, "spec.galera.recovery.enabled");
  accepts("the operator version", ["26.10.0"], withOperator);
});

describeRule("clickhouse-data-volume", ({ reports, accepts }) => {
  const PATH = "spec.defaults.templates.dataVolumeClaimTemplate";
  const naming = (path) => objectWith(CLICKHOUSE, path, "data");
  reports("no data volume in a", CLICKHOUSE_KINDS, (kind) => object(kind), PATH);
  accepts(
    "a template named in",
    [
      PATH,
      "spec.defaults.templates.volumeClaimTemplate",
      "spec.configuration.clusters.0.templates.dataVolumeClaimTemplate",
      "spec.configuration.clusters.0.layout.shards.0.templates.dataVolumeClaimTemplate",
    ],
    naming,
  );
  reports("only a template named in", ["spec.defaults.templates.logVolumeClaimTemplate"], naming, PATH);
  accepts("a mount at", DATA_DIRECTORIES, withDataMount);
});

describeRule("clickhouse-log-ttl", ({ says, accepts }) => {
  const TABLES = ["asynchronous_metric_log", "metric_log", "text_log"];
  const installation = (configuration) =>
    object(CLICKHOUSE, { spec: { configuration, ...nested("templates.volumeClaimTemplates.0.name", "data") } });
  const inFiles = (tables) => ({ files: { "logs.xml": tables.map((table) => `<${table} remove="1"/>`).join("") } });
  const inSettings = (tables) => ({ settings: Object.fromEntries(tables.map((table) => [`${table}/ttl`, "ttl"])) });
  for (const [place, configure] of Object.entries({ files: inFiles, settings: inSettings })) {
    const allBut = (table) => installation(configure(TABLES.filter((other) => other !== table)));
    says(`${place} that leave out`, TABLES, allBut, (table) => `no TTL: ${table}.`);
    accepts(`${place} that cover`, [TABLES], (tables) => installation(configure(tables)));
  }
});

describeRule("clickhouse-reclaim-policy", ({ reports }) => {
  const withClaim = (kind) => objectWith(kind, `${CLAIM_TEMPLATE}.name`, "data");
  reports("the default of a", CLICKHOUSE_KINDS, withClaim, "spec.defaults.storageManagement.reclaimPolicy");
});
