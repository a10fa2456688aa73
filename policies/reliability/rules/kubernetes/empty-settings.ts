import { isRecord } from "../../../../components/util/collections";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

/** The objects under `spec` that have no default in the CRD, although their fields do. */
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
    "With server-side apply, Pulumi takes ownership of the CRD defaults that fill an empty object, and its first " +
    "update removes them. The object becomes null, so the API server rejects that update and every later one.",
  fix: "Set at least one field of the object, or omit the object.",
  kinds: Object.keys(FILLED_WITH_DEFAULTS),
  *check({ kind, props, options }) {
    // Only Pulumi is affected, and a manifest has no resource options.
    if (!options) return;
    for (const path of FILLED_WITH_DEFAULTS[kind] ?? []) {
      const field = props.at(`spec.${path}`);
      if (isRecord(field.raw) && field.isEmpty)
        yield field.violation("This object is empty, so every update of the resource will fail.");
    }
  },
};
