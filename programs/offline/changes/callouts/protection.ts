// What stands between the data and a mistake.
import { TOKENS } from "../../../../components/catalog/resource-types";
import { counted, listed } from "../../../../components/util/prose";
import { numberAt, textAt, valueAt } from "../../values";
import type { Comparable } from "../change";
import { matchResources } from "../pairs";
import { listAt, ofType, physicalName, textsAt, type Resources } from "../resources";
import { members, sentence, values, type Aspect } from "./callout";

/** How a sentence goes on after one resource, and after several. */
type Predicate = readonly [singular: string, plural: string];

const LOCK_TYPE = /^azure-native:authorization[^:]*:ManagementLock/;
const CONTAINER = "spec.jobTemplate.spec.template.spec.containers.0";

const SOFT_DELETE_POLICIES = {
  shares: "shareDeleteRetentionPolicy",
  containers: "containerDeleteRetentionPolicy",
  blobs: "deleteRetentionPolicy",
};

export const PROTECTION: readonly Aspect[] = [
  option("Protected resources", "protect", {
    lost: ["loses its protection", "lose their protection"],
    gained: ["becomes protected", "become protected"],
  }),
  option("Resources that Pulumi never deletes", "retainOnDelete", {
    lost: ["is no longer retained on deletion", "are no longer retained on deletion"],
    gained: ["is now retained on deletion", "are now retained on deletion"],
  }),
  members("Azure locks", "lock", (resources) =>
    resources
      .filter(({ type }) => LOCK_TYPE.test(type))
      .map(({ name, inputs }) => `${name} (${textAt(inputs, "level")})`),
  ),
  members("Vaults with purge protection", "vault", (resources) =>
    ofType(resources, TOKENS.Vault)
      .filter(({ inputs }) => valueAt(inputs, "properties.enablePurgeProtection") === true)
      .map(physicalName),
  ),
  values("Soft delete", (resources) => ofType(resources, TOKENS.FileService, TOKENS.BlobService).flatMap(softDeleteOf)),
  values("Redundancy of storage accounts", (resources) =>
    ofType(resources, TOKENS.StorageAccount).map((account) => [
      `Redundancy of ${physicalName(account)}`,
      textAt(account.inputs, "sku.name") ?? "",
    ]),
  ),
  members("Shares with snapshots", "share", (resources) => [
    ...snapshotJobsOf(resources).flatMap(({ inputs }) => textsAt(inputs, `${CONTAINER}.command`).slice(2)),
    ...ofType(resources, TOKENS.NetAppVolume)
      .filter(({ inputs }) => valueAt(inputs, "dataProtection.snapshot.snapshotPolicyId"))
      .map(physicalName),
  ]),
  values("Snapshot schedules", (resources) => [
    ...snapshotJobsOf(resources).map(fileSnapshotsOf),
    ...ofType(resources, TOKENS.SnapshotPolicy).map(netAppSnapshotsOf),
  ]),
  values("Backups", (resources) => [
    ...ofType(resources, TOKENS.PhysicalBackup, TOKENS.Backup).map(mariaDbBackupsOf),
    ...ofType(resources, TOKENS.CronJob).flatMap(jobHistoryBackupsOf),
    ...ofType(resources, TOKENS.BlobLifecyclePolicy).flatMap(blobExpiryOf),
  ]),
];

/** Only a resource that both plans have can gain or lose an option. */
function option(
  subject: string,
  key: "protect" | "retainOnDelete",
  predicates: Record<"lost" | "gained", Predicate>,
): Aspect {
  const total = (resources: Resources): string => String(resources.filter((one) => one.custom && one[key]).length);
  const clause = ({ length }: readonly unknown[], [singular, plural]: Predicate): string | false =>
    length > 0 && `${counted(length, "resource")} ${length === 1 ? singular : plural}`;
  return (before, after) => {
    const kept = matchResources(before, after).kept.filter(({ next }) => next.custom);
    const lost = kept.filter(({ old, next }) => old[key] && !next[key]);
    const gained = kept.filter(({ old, next }) => !old[key] && next[key]);
    if (lost.length + gained.length === 0) return [];
    const note = sentence(clause(lost, predicates.lost), clause(gained, predicates.gained));
    return [{ subject, before: total(before), after: total(after), note }];
  };
}

function softDeleteOf({ inputs }: Comparable): [string, string][] {
  return Object.entries(SOFT_DELETE_POLICIES)
    .filter(([, policy]) => valueAt(inputs, `${policy}.enabled`) === true)
    .map(([items, policy]) => [
      `Soft delete of ${items} in ${textAt(inputs, "accountName")}`,
      counted(numberAt(inputs, `${policy}.days`) ?? 0, "day"),
    ]);
}

function snapshotJobsOf(resources: Resources): Comparable[] {
  return ofType(resources, TOKENS.CronJob).filter((job) => variableOf(job, "MAX_SNAPSHOTS") !== undefined);
}

function fileSnapshotsOf(job: Comparable): [string, string] {
  const kept = `all kept for ${variableOf(job, "KEEP_HOURS")} hours, one a day for ${variableOf(job, "KEEP_DAYS")} days`;
  return [`Snapshots of ${variableOf(job, "ACCOUNT")}`, `${scheduleOf(job, "spec.schedule", "spec.suspend")}, ${kept}`];
}

function netAppSnapshotsOf(policy: Comparable): [string, string] {
  const kept = ["hourly", "daily", "weekly", "monthly"].flatMap((period) => {
    const count = numberAt(policy.inputs, `${period}Schedule.snapshotsToKeep`);
    return count ? `${count} ${period}` : [];
  });
  return [`NetApp snapshots of ${physicalName(policy)}`, policy.inputs.enabled === false ? "disabled" : listed(kept)];
}

function mariaDbBackupsOf(backup: Comparable): [string, string] {
  const schedule = scheduleOf(backup, "spec.schedule.cron", "spec.schedule.suspend");
  const retention = textAt(backup.inputs, "spec.maxRetention");
  return [`Backups of ${physicalName(backup)}`, retention ? `${schedule}, kept for ${retention}` : schedule];
}

function jobHistoryBackupsOf(job: Comparable): [string, string][] {
  const takesBackups = variableOf(job, "BACKUP_URL") && textsAt(job.inputs, `${CONTAINER}.command`).includes("backup");
  if (!takesBackups) return [];
  return [[`Backups of ${variableOf(job, "BACKUP_CONTAINER")}`, scheduleOf(job, "spec.schedule", "spec.suspend")]];
}

function blobExpiryOf({ inputs }: Comparable): [string, string][] {
  return listAt(inputs, "policy.rules").flatMap((rule): [string, string][] => {
    const days = numberAt(rule, "definition.actions.baseBlob.delete.daysAfterModificationGreaterThan");
    if (days === undefined || valueAt(rule, "enabled") === false) return [];
    return [[`Expiry of ${textAt(rule, "name")} in ${textAt(inputs, "accountName")}`, `after ${counted(days, "day")}`]];
  });
}

function scheduleOf({ inputs }: Comparable, cronPath: string, suspendPath: string): string {
  if (valueAt(inputs, suspendPath) === true) return "suspended";
  const cron = textAt(inputs, cronPath);
  return cron === undefined ? "once" : `at "${cron}"`;
}

function variableOf({ inputs }: Comparable, name: string): string | undefined {
  const variable = listAt(inputs, `${CONTAINER}.env`).find((entry) => textAt(entry, "name") === name);
  return textAt(variable, "value");
}
