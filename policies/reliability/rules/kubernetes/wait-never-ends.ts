import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";
import { role, waitField } from "../../../reading/slurm";

function whyWaitNeverEnds(resource: Resource, wait: Field): string | undefined {
  const { kind, props } = resource;
  if (kind === Kind.NodeSet) {
    // Without a value to compare, any phase ends the wait.
    const awaitsReadiness = !wait.is("jsonpath={.status.phase}");
    return awaitsReadiness && props.at("spec.ephemeralNodes").isOn
      ? "A NodeSet with ephemeralNodes is ready only when all of its replicas are running."
      : undefined;
  }
  if (kind === Kind.Backup || kind === Kind.PhysicalBackup) {
    return props.at("spec.schedule.cron").isSet && props.at("spec.schedule.immediate").isNotOn
      ? "A scheduled backup does not complete until its schedule first fires."
      : undefined;
  }
  if (kind !== Kind.SlurmCluster) return wait.matches(/condition=/) ? "This kind has no status conditions." : undefined;
  if (wait.matches(/condition=Ready\b/)) return "A SlurmCluster has no Ready condition.";
  const isExternal = role(resource, "accounting.externalDB.enabled").isOn;
  return isExternal && wait.matches(/status\.phase|AccountingAvailable/)
    ? "With externalDB, AccountingAvailable never becomes true, and status.phase never becomes Available."
    : undefined;
}

export const waitNeverEnds: ResourceRule = {
  id: "wait-never-ends",
  level: "mandatory",
  severity: "high",
  reason: "When pulumi.com/waitFor names a status that the operator never sets, the update hangs until it times out.",
  fix:
    "On a SlurmCluster, wait for the condition CommonAvailable, ControllersAvailable or LoginAvailable. On " +
    "ClickHouse and Keeper, wait for status.status. Do not wait for a NodeSet with ephemeralNodes to be ready, or " +
    "for a scheduled backup.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet, ...CLICKHOUSE_KINDS, Kind.Backup, Kind.PhysicalBackup],
  *check(resource) {
    const wait = waitField(resource);
    const reason = wait.isSet ? whyWaitNeverEnds(resource, wait) : undefined;
    if (reason) yield wait.violation(reason);
  },
};
