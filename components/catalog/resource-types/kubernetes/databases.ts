// The custom resources of mariadb-operator and of the ClickHouse operator.
import { GIB, parseQuantity } from "../../../util/quantities";
import { MANAGED_DISK } from "../../databases";
import { downgradesImage, shrinks } from "../conditions";
import {
  below,
  DELETES_OLDER_BACKUPS,
  DISK_CANNOT_SHRINK,
  interrupts,
  losesData,
  on,
  refused,
  RESTORE_INTO_NEW_DATABASE,
  safe,
  WAIVE_IF_UNUSED,
} from "../consequences";
import type { Condition, FieldChange, Rows } from "../row";
import { NAME_AND_NAMESPACE } from "./identity";

const NO_DOWNGRADE = refused("An older version cannot read the data that a newer one wrote.");
const FIXED_DISK_TYPE = refused("The type of a database's disk is fixed at creation.", RESTORE_INTO_NEW_DATABASE);
const SWITCHES_STORAGE = losesData("The data is not moved between a managed disk and node-local storage.");
const IMMUTABLE = refused("The operator's webhook rejects changes to this field.");
const KEEPS_BACKUPS = safe("The backups that it has already taken stay.");

const isAddedOrRemoved: Condition = (old, next) => (old === undefined) !== (next === undefined);
const wasSet: Condition = (old) => old !== undefined;
const shortensRetention: Condition = (old, next) => parseInt(String(next)) < parseInt(String(old));

const isSingle = (replicas: unknown): boolean => Number(replicas ?? 1) === 1;
const togglesGalera: Condition = (old, next) => isSingle(old) !== isSingle(next);

const isLarge = (size: unknown): boolean => parseQuantity(String(size)) > MANAGED_DISK.onlineGrowthGiB * GIB;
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
  on(["spec.templates.podTemplates.*.spec.containers.*.image"], NO_DOWNGRADE, downgradesImage),
];

export const DATABASE_TYPES = {
  MariaDb: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:MariaDB",
    onDelete: losesData(
      "The servers stop, and the accounting history is left on orphaned disks.",
      "Take a backup first, or undo the change. If this is a restore, waive it.",
    ),
    fields: [
      ...diskSizeChanges("spec.storage.size"),
      on(["spec.storage.storageClassName", "spec.storage.ephemeral"], FIXED_DISK_TYPE),
      on(["spec.image"], NO_DOWNGRADE, downgradesImage),
      on(
        ["spec.replicas"],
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
        below("spec", ["image", "myCnf", "resources", "nodeSelector", "startupProbe"]),
        safe("The servers restart one at a time. Slurm buffers its accounting records meanwhile."),
      ),
      on(
        ["spec.galera.recovery"],
        safe("This only decides whether the operator recovers a Galera cluster whose servers have all stopped."),
      ),
    ],
  },
  Database: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:Database",
    onDelete: losesData("The database is dropped, unless its cleanupPolicy is Skip."),
    fields: [on(below("spec", ["mariaDbRef", "name", "characterSet", "collate"]), IMMUTABLE)],
  },
  User: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:User",
    onDelete: interrupts("The database user is dropped, unless its cleanupPolicy is Skip.", WAIVE_IF_UNUSED),
    fields: [on(below("spec", ["mariaDbRef", "name", "host"]), IMMUTABLE)],
  },
  Grant: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:Grant",
    onDelete: interrupts("The privileges are revoked, unless the grant's cleanupPolicy is Skip.", WAIVE_IF_UNUSED),
    fields: [on(below("spec", ["mariaDbRef", "database", "table", "username", "host", "grantOption"]), IMMUTABLE)],
  },
  Backup: { token: "kubernetes:k8s.mariadb.com/v1alpha1:Backup", onDelete: KEEPS_BACKUPS },
  PhysicalBackup: {
    token: "kubernetes:k8s.mariadb.com/v1alpha1:PhysicalBackup",
    replaceOnChanges: [
      ...NAME_AND_NAMESPACE,
      ...below("spec", ["mariaDbRef", "storage", "schedule.cron", "serviceAccountName", "restartPolicy"]),
    ],
    onDelete: KEEPS_BACKUPS,
    fields: [on(["spec.maxRetention"], DELETES_OLDER_BACKUPS, shortensRetention)],
  },

  ClickHouse: {
    token: "kubernetes:clickhouse.altinity.com/v1:ClickHouseInstallation",
    onDelete: losesData(
      "The tables are dropped, or left on orphaned disks.",
      "Take a backup first, or undo the change.",
    ),
    fields: [
      ...CLICKHOUSE_STORAGE_CHANGES,
      on(
        ["spec.configuration.clusters.*.layout.shardsCount"],
        losesData("Your own tables lose their rows on the removed shards. The other shards keep the full job history."),
        shrinks,
      ),
      on(
        ["spec.configuration.clusters.*.layout"],
        safe("Every server holds the full job history, and a new server copies it."),
      ),
      on(
        ["spec.templates.podTemplates", "spec.configuration.settings", "spec.configuration.files"],
        safe("The servers restart one at a time. Slurm does not depend on them."),
      ),
    ],
  },
  Keeper: {
    token: "kubernetes:clickhouse-keeper.altinity.com/v1:ClickHouseKeeperInstallation",
    onDelete: losesData(
      "Replicated tables become read-only without ClickHouse Keeper.",
      "If you have no replicated tables, waive this change.",
    ),
    needsProtection: false,
    fields: CLICKHOUSE_STORAGE_CHANGES,
  },
} as const satisfies Rows;
