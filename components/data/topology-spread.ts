import type { input } from "@pulumi/kubernetes/types";

/** Spreads pods evenly over zones or nodes. It is a soft constraint, so it never keeps a pod pending. */
export function spreadOver(
  topologyKey: "topology.kubernetes.io/zone" | "kubernetes.io/hostname",
  matchLabels: Record<string, string>,
): input.core.v1.TopologySpreadConstraint {
  return { topologyKey, maxSkew: 1, whenUnsatisfiable: "ScheduleAnyway", labelSelector: { matchLabels } };
}
