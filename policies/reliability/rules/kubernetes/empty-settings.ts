import { isRecord } from "../../../../components/util/collections";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

/** The objects under `spec` whose fields have defaults in the definition, while they themselves have none. */
export const FILLED_WITH_DEFAULTS: Readonly<Record<string, readonly string[]>> = {
  [Kind.SlurmCluster]: [
    "partitionConfiguration",
    "slurmNodes.accounting.externalDB",
    "slurmNodes.accounting.mariadbOperator.metrics",
    "slurmNodes.accounting.slurmConfig",
    "slurmNodes.accounting.slurmdbdConfig",
    "topology",
  ],
  [Kind.NodeSet]: ["gpu", "gpu.nvidia", "munge.security", "nodeConfig", "slurmd.security"],
  [Kind.MariaDb]: ["maintenance", "primaryService", "secondaryService", "service", "updateStrategy"],
  [Kind.PhysicalBackup]: ["schedule"],
  [Kind.AlluxioRuntime]: ["management.cleanCachePolicy"],
  [Kind.NicPolicy]: [
    "ofedDriver.upgradePolicy",
    "ofedDriver.upgradePolicy.drain",
    "ofedDriver.upgradePolicy.waitForCompletion",
  ],
};

export const emptySettings: ResourceRule = {
  id: "empty-settings",
  level: "mandatory",
  severity: "high",
  reason:
    "Pulumi comes to own the defaults that fill an empty object, and its first update removes them. That leaves null, so the API server refuses every update.",
  fix: "Set one of its fields, or leave the object out.",
  kinds: Object.keys(FILLED_WITH_DEFAULTS),
  *check({ kind, props, options }) {
    if (!options) return;
    for (const path of FILLED_WITH_DEFAULTS[kind] ?? []) {
      const field = props.at(`spec.${path}`);
      if (isRecord(field.raw) && field.isEmpty) yield field.violation("This is empty, so no update will succeed.");
    }
  },
};
