// What accounts, QOS and licenses need in slurm.conf.
import { findKey, PARTITION_QOS_KEYS } from "../../catalog/slurm-conf";
import { own, sortedEntries, sortedUnique } from "../../util/collections";
import type { PartitionArgs } from "../args";
import { findSetting } from "../find-setting";
import type { PartitionLayout } from "../partition-specs";
import { effectiveAccounts } from "../users/accounts";
import type { UsersAndAccountsArgs } from "../users/args";

/** start-controller.sh creates the QOS that follow this comment in slurm.conf. */
const QOS_COMMENT = "# QOS that azure-slurm creates: ";

const FAIR_SHARE_WEIGHT = 10_000;

/** By default, Soperator neither requires jobs to have an account nor enforces any limit. */
export function limitSettings(args: UsersAndAccountsArgs): Record<string, string> {
  const accounts = Object.values(effectiveAccounts(args));
  const licenses = sortedEntries(args.licenses).map(([name, seats]) => `${name}:${seats}`);
  return {
    ...(accounts.length > 0 && {
      AccountingStorageEnforce: usesQos(args) ? "associations,limits,qos" : "associations,limits",
      PriorityType: "priority/multifactor",
    }),
    // By default usage halves every week, so an account that kept a slow pace would never use up its hours.
    ...(hasAllocations(args) && { PriorityDecayHalfLife: "0", PriorityUsageResetPeriod: "YEARLY" }),
    ...(licenses.length > 0 && { Licenses: licenses.join() }),
  };
}

/** Soperator gives fair share and QOS no weight. Age gets a tenth of their weight, so that no job starves. */
export function priorityWeights(args: UsersAndAccountsArgs): Record<string, number> {
  const hasPriorities = Object.values(args.qos ?? {}).some(({ priority }) => priority);
  if (Object.keys(effectiveAccounts(args)).length === 0) return {};
  return {
    priorityWeightFairshare: FAIR_SHARE_WEIGHT,
    priorityWeightAge: FAIR_SHARE_WEIGHT / 10,
    ...(hasPriorities && { priorityWeightQOS: FAIR_SHARE_WEIGHT }),
  };
}

export function usesQos({ qos = {}, accounts = {} }: UsersAndAccountsArgs): boolean {
  return Object.keys(qos).length > 0 || Object.values(accounts).some((account) => account.qos?.length);
}

export function hasAllocations({ accounts = {} }: UsersAndAccountsArgs): boolean {
  return Object.values(accounts).some(({ gpuHours }) => gpuHours !== undefined);
}

/** The QOS that limits every job in a partition, which may also stand among its settings. */
export function qosOfPartition(partition: PartitionArgs): string | undefined {
  return partition.qos ?? findSetting(partition, "QOS")?.value;
}

export function qosMaxTime(name: string | undefined, { qos }: UsersAndAccountsArgs): string | undefined {
  return own(qos, name?.toLowerCase() ?? "")?.maxTime;
}

/** The declared QOS that a partition names. The controller cannot load slurm.conf until the database has them. */
export function partitionQos({ partitions = {}, qos: declared }: PartitionLayout): string[] {
  const named = Object.values(partitions).flatMap(({ qos = "", settings }) => [
    qos,
    ...sortedEntries(settings).flatMap(([key, value]) => (findKey(PARTITION_QOS_KEYS, key) ? value.split(",") : [])),
  ]);
  return sortedUnique(named.map((name) => name.toLowerCase())).filter((name) => own(declared, name));
}

export function qosComment(layout: PartitionLayout): string[] {
  const names = partitionQos(layout);
  return names.length > 0 ? [QOS_COMMENT + names.join()] : [];
}
