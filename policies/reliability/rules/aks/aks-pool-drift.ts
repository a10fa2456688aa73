import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

export const aksPoolDrift: ResourceRule = {
  id: "aks-pool-drift",
  level: "advisory",
  severity: "medium",
  reason:
    "AKS does not update node pools through a cluster's agentPoolProfiles, and the cluster autoscaler changes a " +
    "pool's count. Unless Pulumi ignores these properties, it keeps trying to revert them.",
  fix:
    "Keep one node pool in agentPoolProfiles, declare the others as AgentPool resources, and add agentPoolProfiles " +
    "to the cluster's ignoreChanges. On an autoscaled AgentPool, add count to ignoreChanges.",
  kinds: POOL_KINDS,
  *check(resource) {
    const { kind, props, options } = resource;
    const field = props.at(kind === Kind.ManagedCluster ? "agentPoolProfiles" : "count");
    const drifts = kind === Kind.ManagedCluster || (props.at("enableAutoScaling").isOn && field.isSet);
    if (drifts && !options?.ignoreChanges.some((path) => path.startsWith(field.key)))
      yield field.violation(`${field.key} changes outside Pulumi, but is not in ignoreChanges.`);
    if (poolsOf(resource).length > 1) yield field.violation("The cluster declares more than one node pool inline.");
  },
};
