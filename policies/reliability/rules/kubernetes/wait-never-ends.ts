import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";
import { role, waitField } from "../../../reading/slurm";

function whyNever(resource: Resource, wait: Field): string | undefined {
  const { kind, props } = resource;
  if (kind === Kind.NodeSet) {
    // Without a value to compare, any phase ends the wait.
    const awaitsReadiness = !wait.is("jsonpath={.status.phase}");
    return awaitsReadiness && props.at("spec.ephemeralNodes").isOn
      ? "A set that scales is ready only at its maximum."
      : undefined;
  }
  if (kind === Kind.Backup || kind === Kind.PhysicalBackup) {
    return props.at("spec.schedule.cron").isSet && props.at("spec.schedule.immediate").isNotOn
      ? "A scheduled backup runs later."
      : undefined;
  }
  if (kind !== Kind.SlurmCluster) return wait.matches(/condition=/) ? "This kind has no conditions." : undefined;
  if (wait.matches(/condition=Ready\b/)) return "A SlurmCluster has no Ready condition.";
  const isExternal = role(resource, "accounting.externalDB.enabled").isOn;
  return isExternal && wait.matches(/status\.phase|AccountingAvailable/)
    ? "With an external database, accounting and the phase never read as available."
    : undefined;
}

export const waitNeverEnds: ResourceRule = {
  id: "wait-never-ends",
  level: "mandatory",
  severity: "high",
  reason: "Pulumi waits until its time limit for a status that the operator never sets.",
  fix: "Wait for CommonAvailable, ControllersAvailable or LoginAvailable on a SlurmCluster, and for status.status on ClickHouse. Do not wait for a set that scales to be ready, or for a scheduled backup.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet, ...CLICKHOUSE_KINDS, Kind.Backup, Kind.PhysicalBackup],
  *check(resource) {
    const wait = waitField(resource);
    const reason = wait.isSet ? whyNever(resource, wait) : undefined;
    if (reason) yield wait.violation(reason);
  },
};
