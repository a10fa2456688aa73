import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

export const aksPoolDrift: ResourceRule = {
  id: "aks-pool-drift",
  level: "advisory",
  severity: "medium",
  reason:
    "AKS does not update a cluster's inline pools, and the autoscaler owns a pool's count. Pulumi fights both unless it ignores them.",
  fix: "Keep one pool inline, with ignoreChanges on agentPoolProfiles; on a pool that scales, ignore count.",
  kinds: POOL_KINDS,
  *check(resource) {
    const { kind, props, options } = resource;
    const field = props.at(kind === Kind.ManagedCluster ? "agentPoolProfiles" : "count");
    const drifts = kind === Kind.ManagedCluster || (props.at("enableAutoScaling").isOn && field.isSet);
    if (drifts && !options?.ignoreChanges.some((path) => path.startsWith(field.key)))
      yield field.violation("Pulumi does not ignore this.");
    if (poolsOf(resource).length > 1) yield field.violation("There is more than one inline pool.");
  },
};
