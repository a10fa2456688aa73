// The custom resources of mariadb-operator and of the ClickHouse operator.
import { valueAt } from "../../../util/paths";
import { GIB, parseQuantity } from "../../../util/quantities";
import { MANAGED_DISK } from "../../databases";
import {
  downgradesImage,
  inOurs,
  isRemovedWhole,
  losesAnEntry,
  narrowsAllowList,
  scalesIn,
  shrinks,
} from "../conditions";
import {
  below,
  DELETES_OLDER_BACKUPS,
  DISK_CANNOT_SHRINK,
  IN_PLACE,
  interrupts,
  KEEPS_ACCESS,
  losesData,
  on,
  refused,
  RESTORE_INTO_NEW_DATABASE,
  safe,
  UNKNOWN_FIELD,
  WAIVE_IF_INTENDED,
  WAIVE_IF_UNUSED,
} from "../consequences";
import { asText } from "../inputs";
import type { Condition, FieldChange, Rows } from "../row";
import { NAME_AND_NAMESPACE } from "./identity";
import { isNodeLocalClickHouse, isNodeLocalMariaDb } from "./node-local";

const NO_DOWNGRADE = refused("An older version cannot read the data that a newer one wrote.");
const FIXED_DISK_TYPE = refused("The type of a database's disk is fixed at creation.", RESTORE_INTO_NEW_DATABASE);
const SWITCHES_STORAGE = losesData("The data is not moved between a managed disk and node-local storage.");
const IMMUTABLE = refused("The operator's webhook rejects changes to this field.");
const CLEANUP_POLICY = safe("This only decides what deleting the object does later.");
const NEXT_BACKUP = safe("This applies from the next backup on.");
const KEEPS_BACKUPS = safe("The backups that it has already taken stay.");

const isAddedOrRemoved: Condition = (old, next) => (old === undefined) !== (next === undefined);
const wasSet: Condition = (old) => old !== undefined;
/** The operator keeps a backup for 30 days by default. A retention that is not in whole hours is taken to be shorter. */
const hoursIn = (retention: unknown): number => Number(/^(\d+)h(?:0m0s)?$/.exec(asText(retention ?? "720h"))?.[1]);
const shortensRetention: Condition = (old, next) => !(hoursIn(next) >= hoursIn(old));

const isSingle = (mariaDb: unknown): boolean => (valueAt(mariaDb, "spec.replicas") ?? 1) === 1;
const togglesGalera: Condition = (_old, _next, { before, after }) => isSingle(before) !== isSingle(after);

const isLarge = (size: unknown): boolean => parseQuantity(asText(size)) > MANAGED_DISK.onlineGrowthGiB * GIB;
const exceedsOnlineGrowth: Condition = (old, next) => !isLarge(old) && isLarge(next);

function diskSizeChanges(path: string): FieldChange[] {
  const mustBeDetached = refused(
    `Azure cannot expand an attached disk beyond ${MANAGED_DISK.onlineGrowthGiB} GiB, unless it is a Premium SSD v2.`,
    "Waive this change, and stop each server until its disk has been expanded.",
  );
  return [
    on([path], SWITCHES_STORAGE, isAddedOrRemoved),
    on([path], DISK_CANNOT_SHRINK, shrinks),
    on([path], mustBeDetached, exceedsOnlineGrowth),
    on([path], safe("Each disk is expanded in place.")),
  ];
}

const CLAIM_TEMPLATE = "spec.templates.volumeClaimTemplates.*";

const CLICKHOUSE_STORAGE_CHANGES = [
  ...diskSizeChanges(`${CLAIM_TEMPLATE}.spec.resources.requests.storage`),
  on([`${CLAIM_TEMPLATE}.spec.storageClassName`], FIXED_DISK_TYPE),
  on([CLAIM_TEMPLATE], SWITCHES_STORAGE, isAddedOrRemoved),
  on(
    ["spec.defaults.templates.dataVolumeClaimTemplate"],
    losesData("The data is not moved to the server's new volume."),
  ),
  on(
    ["spec.defaults.storageManagement"],
    safe("This follows the kind of storage, which is listed separately."),
    inOurs,
  ),
  on(["spec.templates.podTemplates.*.spec.containers.*.image"], NO_DOWNGRADE, downgradesImage),
];

const RESTARTS_NODE_LOCAL = losesData("The server restarts, and loses its data, because it has no volume claim.");

const MARIADB_POD = below("spec", [
  "image",
  "myCnf",
  "env",
  "resources",
  "nodeSelector",
  "tolerations",
  "affinity",
  "topologySpreadConstraints",
  "startupProbe",
  "podMetadata",
  "podSecurityContext",
  "securityContext",
]);
const CLICKHOUSE_POD = [
  "spec.templates.podTemplates",
  ...below("spec.configuration", ["settings", "files", "zookeeper", "clusters.*.secret"]),
];
const CLICKHOUSE_PORTS = [
  "spec.templates.serviceTemplates",
  "spec.defaults.templates.serviceTemplate",
  ...below("spec.configuration.clusters.*", ["secure", "insecure"]),
];

/** A ClickHouse user is a set of keys such as `reader/password` and `reader/networks/ip`. */
const shutsOutUser: Condition = (old, next, context) => {
  const key = asText(context.path[3]);
  return key.includes("/networks/") ? narrowsAllowList(old, next, context) : losesAnEntry(old, next, context);
};

export const DATABASE_TYPES = {
  MariaDb: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:MariaDB",
    onDelete: losesData(
      "The servers stop, and the accounting history is left on orphaned disks.",
      "Undo the change, or take a backup and then waive it. If this is a restore, waive it.",
    ),
    fields: [
      ...diskSizeChanges("spec.storage.size"),
      on(["spec.storage.storageClassName", "spec.storage.ephemeral"], FIXED_DISK_TYPE),
      on(["spec.image"], NO_DOWNGRADE, downgradesImage),
      on(
        below("spec", ["replicas", "galera", "tls.galeraSSTEnabled", "affinity.antiAffinityEnabled"]),
        refused(
          "A single server and a Galera cluster keep their data in different directories of the disk.",
          RESTORE_INTO_NEW_DATABASE,
        ),
        togglesGalera,
      ),
      on(["spec.replicas"], safe("Servers join or leave the Galera cluster. Each has a full copy of the data.")),
      on(
        below("spec", ["database", "username", "timeZone", "priorityClassName", "affinity.antiAffinityEnabled"]),
        IMMUTABLE,
      ),
      on(
        ["spec.bootstrapFrom"],
        refused(
          "A backup is restored only when the database is created.",
          "Undo the change, or restore to a different point in time.",
        ),
      ),
      on(
        below("spec", ["rootPasswordSecretKeyRef", "serviceAccountName", "galera.config.reuseStorageVolume"]),
        IMMUTABLE,
        wasSet,
      ),
      on(
        MARIADB_POD,
        safe("A node-local server takes this only when its pod is deleted, which loses its data."),
        (_old, _next, { after }) =>
          isNodeLocalMariaDb(after) && valueAt(after, "spec.updateStrategy.type") === "OnDelete",
      ),
      on(MARIADB_POD, RESTARTS_NODE_LOCAL, (_old, _next, { after }) => isNodeLocalMariaDb(after)),
      on(MARIADB_POD, safe("The servers restart one at a time. Slurm buffers its accounting records meanwhile.")),
      on(
        ["spec.galera.recovery"],
        safe("This only decides whether the operator recovers a Galera cluster whose servers have all stopped."),
      ),
      on(
        below("spec", ["updateStrategy", "podDisruptionBudget"]),
        safe("This decides how later changes are rolled out."),
      ),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  Database: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:Database",
    onDelete: losesData("The database is dropped, unless its cleanupPolicy is Skip."),
    fields: [
      on(below("spec", ["mariaDbRef", "name", "characterSet", "collate"]), IMMUTABLE),
      on(["spec.cleanupPolicy"], CLEANUP_POLICY),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  User: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:User",
    onDelete: interrupts("The database user is dropped, unless its cleanupPolicy is Skip.", WAIVE_IF_UNUSED),
    fields: [
      on(below("spec", ["mariaDbRef", "name", "host"]), IMMUTABLE),
      on(["spec.cleanupPolicy"], CLEANUP_POLICY),
      on(["spec.maxUserConnections"], safe("Open connections stay.")),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  Grant: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:Grant",
    onDelete: interrupts("The privileges are revoked, unless the grant's cleanupPolicy is Skip.", WAIVE_IF_UNUSED),
    fields: [
      on(below("spec", ["mariaDbRef", "database", "table", "username", "host", "grantOption"]), IMMUTABLE),
      on(["spec.cleanupPolicy"], CLEANUP_POLICY),
      on(["spec.privileges"], interrupts("The database user loses privileges.", WAIVE_IF_INTENDED), losesAnEntry),
      on(["spec.privileges"], KEEPS_ACCESS),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  Backup: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:Backup",
    onDelete: KEEPS_BACKUPS,
    fields: [
      on(["spec.maxRetention"], DELETES_OLDER_BACKUPS, shortensRetention),
      on(["spec.maxRetention"], NEXT_BACKUP),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  PhysicalBackup: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:PhysicalBackup",
    replaceOnChanges: [
      ...NAME_AND_NAMESPACE,
      ...below("spec", ["mariaDbRef", "storage", "schedule.cron", "serviceAccountName", "restartPolicy"]),
    ],
    onDelete: KEEPS_BACKUPS,
    fields: [
      on(["spec.maxRetention"], DELETES_OLDER_BACKUPS, shortensRetention),
      on(below("spec", ["stagingStorage", "priorityClassName"]), IMMUTABLE),
    ],
    otherFields: NEXT_BACKUP,
  },

  ClickHouse: {
    token: "kubernetes:clickhouse.altinity.com/v1:ClickHouseInstallation",
    onDelete: losesData(
      "The tables are dropped, or left on orphaned disks.",
      "Undo the change, or take a backup and then waive it.",
    ),
    fields: [
      ...CLICKHOUSE_STORAGE_CHANGES,
      on(
        ["spec.configuration.clusters.*.layout.shardsCount"],
        losesData(
          "Your own tables lose their rows on the removed shards. The other shards keep the full job history.",
          "Move those rows to the remaining shards, then waive this change. If you have no tables of your own, just waive it.",
        ),
        scalesIn,
      ),
      on(
        ["spec.configuration.clusters.*.layout.replicasCount"],
        losesData(
          "Tables that are not replicated lose their rows on the removed servers.",
          "If every table is replicated, waive this change.",
        ),
        (old, next, context) => !context.isOurs && scalesIn(old, next, context),
      ),
      on(
        ["spec.configuration.clusters.*.layout"],
        safe("Every server holds the full job history, and a new server copies it."),
      ),
      on(
        ["spec.configuration.clusters.*"],
        losesData("The cluster's servers are removed with their tables."),
        isRemovedWhole,
      ),
      on(CLICKHOUSE_POD, RESTARTS_NODE_LOCAL, (_old, _next, { before }) => isNodeLocalClickHouse(before)),
      on(
        CLICKHOUSE_PORTS,
        interrupts(
          "Clients that use the old ports or protocol can no longer connect.",
          "Prepare the clients for the new ports, then waive this change.",
        ),
      ),
      on(["spec.configuration.users"], safe("The users keep what the component needs."), inOurs),
      on(
        ["spec.configuration.users"],
        interrupts("A database user loses a password, an address or a grant.", WAIVE_IF_INTENDED),
        shutsOutUser,
      ),
      on(["spec.configuration.users", "spec.configuration.profiles"], IN_PLACE),
      on(CLICKHOUSE_POD, safe("The servers restart one at a time. Slurm does not depend on them.")),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  Keeper: {
    token: "kubernetes:clickhouse-keeper.altinity.com/v1:ClickHouseKeeperInstallation",
    onDelete: losesData(
      "Replicated tables become read-only without ClickHouse Keeper.",
      "If you have no replicated tables, waive this change.",
    ),
    needsProtection: false,
    fields: [
      ...CLICKHOUSE_STORAGE_CHANGES,
      on(["spec.templates.podTemplates"], safe("The Keeper servers restart one at a time.")),
    ],
    otherFields: UNKNOWN_FIELD,
  },
} as const satisfies Rows;
