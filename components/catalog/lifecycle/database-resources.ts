import { GIB, parseQuantity } from "../../util/quantities";
import { MANAGED_DISK } from "../databases";
import {
  below,
  DELETES_OLDER_BACKUPS,
  goesBack,
  KUBERNETES_IDENTITY,
  losesData,
  on,
  refused,
  safe,
  shrinks,
} from "./entries";
import type { Condition, FieldChange, Lifecycle } from "./types";

export const NEW_DATABASE = "Undo the change, or restore a backup into a new database.";
export const NO_SHRINKING = refused("A disk cannot shrink.", NEW_DATABASE);
const NO_DOWNGRADE = refused("An older version cannot read the data of a newer one.");
const KEEPS_CLASS = refused("A database's disk stays of the kind that it was created as.", NEW_DATABASE);
const MOVES_STORAGE = losesData("The data does not move between a disk and node-local storage.");
const FIXED = refused("The operator's webhook refuses to change this.");

const comesOrGoes: Condition = (old, next) => (old === undefined) !== (next === undefined);
const isSingle = (replicas: unknown): boolean => Number(replicas ?? 1) === 1;
const isLarge = (size: unknown): boolean => parseQuantity(String(size)) > MANAGED_DISK.onlineGrowthGiB * GIB;

function diskSize(path: string): FieldChange[] {
  const tooLarge = `Azure does not grow an attached disk past ${MANAGED_DISK.onlineGrowthGiB} GiB, unless it is a Premium SSD v2.`;
  return [
    on([path], MOVES_STORAGE, comesOrGoes),
    on([path], NO_SHRINKING, shrinks),
    on(
      [path],
      refused(tooLarge, "Waive this change, and stop each server until its disk has grown."),
      (old, next) => !isLarge(old) && isLarge(next),
    ),
    on([path], safe("Each disk grows in place.")),
  ];
}

const CLAIM_TEMPLATE = "spec.templates.volumeClaimTemplates.*";

const CLICKHOUSE_STORAGE = [
  ...diskSize(`${CLAIM_TEMPLATE}.spec.resources.requests.storage`),
  on([`${CLAIM_TEMPLATE}.spec.storageClassName`], KEEPS_CLASS),
  on([CLAIM_TEMPLATE], MOVES_STORAGE, comesOrGoes),
  on(["spec.templates.podTemplates.*.spec.containers.*.image"], NO_DOWNGRADE, goesBack),
];

/** The resources of mariadb-operator and of the ClickHouse operator, by kind. */
export const DATABASE_LIFECYCLES: Readonly<Record<string, Lifecycle>> = {
  MariaDB: {
    loss: losesData(
      "The accounting history is left on disks that nothing uses.",
      "Take a backup first, or undo the change. For a restore, waive it.",
    ),
    fields: [
      ...diskSize("spec.storage.size"),
      on(["spec.storage.storageClassName", "spec.storage.ephemeral"], KEEPS_CLASS),
      on(["spec.image"], NO_DOWNGRADE, goesBack),
      on(
        ["spec.replicas"],
        refused("One server and a Galera cluster keep their data in different folders of the disk.", NEW_DATABASE),
        (old, next) => isSingle(old) !== isSingle(next),
      ),
      on(["spec.replicas"], safe("Servers join or leave the Galera cluster; each has all the data.")),
      on(
        below("spec", ["database", "username", "timeZone", "priorityClassName", "affinity.antiAffinityEnabled"]),
        FIXED,
      ),
      on(
        ["spec.bootstrapFrom"],
        refused("A backup is restored only when the database is created.", "Undo the change, or restore another time."),
      ),
      on(
        below("spec", ["rootPasswordSecretKeyRef", "serviceAccountName", "galera.config.reuseStorageVolume"]),
        FIXED,
        (old) => old !== undefined,
      ),
      on(
        below("spec", ["image", "myCnf", "resources", "nodeSelector", "startupProbe"]),
        safe("The servers restart in turn; Slurm holds its records meanwhile."),
      ),
      on(
        ["spec.galera.recovery"],
        safe("This decides whether the operator restarts a Galera cluster whose servers have all stopped."),
      ),
    ],
  },
  Database: {
    loss: losesData("The database is dropped, unless its cleanupPolicy is Skip."),
    fields: [on(below("spec", ["mariaDbRef", "name", "characterSet", "collate"]), FIXED)],
  },
  User: { fields: [on(below("spec", ["mariaDbRef", "name", "host"]), FIXED)] },
  Grant: { fields: [on(below("spec", ["mariaDbRef", "database", "table", "username", "host", "grantOption"]), FIXED)] },
  PhysicalBackup: {
    replaceOnChanges: [
      ...KUBERNETES_IDENTITY,
      ...below("spec", ["mariaDbRef", "storage", "schedule.cron", "serviceAccountName", "restartPolicy"]),
    ],
    loss: safe("The backups that it has taken stay."),
    fields: [
      on(["spec.maxRetention"], DELETES_OLDER_BACKUPS, (old, next) => parseInt(String(next)) < parseInt(String(old))),
    ],
  },
  ClickHouseInstallation: {
    loss: losesData(
      "The tables are dropped, or left on disks that nothing uses.",
      "Take a backup first, or undo the change.",
    ),
    fields: [
      ...CLICKHOUSE_STORAGE,
      on(
        ["spec.configuration.clusters.*.layout.shardsCount"],
        losesData("Your own tables lose what they have on the removed shards. The job history is whole on the others."),
        shrinks,
      ),
      on(
        ["spec.configuration.clusters.*.layout"],
        safe("Every server has the whole job history; a new one copies it."),
      ),
      on(
        ["spec.templates.podTemplates", "spec.configuration.settings", "spec.configuration.files"],
        safe("The servers restart in turn; Slurm does not depend on them."),
      ),
    ],
  },
  ClickHouseKeeperInstallation: {
    loss: losesData("Replicated tables become read-only without Keeper.", "If you have none, waive this change."),
    fields: CLICKHOUSE_STORAGE,
  },
};
