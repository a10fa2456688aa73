import * as containerservice from "@pulumi/azure-native/containerservice";
import * as pulumi from "@pulumi/pulumi";
import { RandomId } from "@pulumi/random/randomId";
import { FIXED_POOL_FIELDS } from "../../catalog/aks";
import type { Options } from "../../common/options";
import { after } from "../../common/ordering";
import type { PoolProfile, PoolScope } from "./pools";

export function createAgentPool(
  name: string,
  { name: poolName, ...profile }: PoolProfile,
  cluster: PoolScope,
  options: Options,
): containerservice.AgentPool {
  const trigger = createReplacementTrigger(name, profile, cluster, options);
  return new containerservice.AgentPool(
    name,
    { ...profile, ...cluster, agentPoolName: after(poolName, trigger) },
    { ...options, deleteBeforeReplace: true, ignoreChanges: profile.enableAutoScaling ? ["count"] : undefined },
  );
}

/**
 * A resource that is replaced when one of the pool's fixed fields is edited. Pulumi then replaces the pool too,
 * because the pool's name depends on it.
 *
 * `replaceOnChanges` would compare with what the last refresh read, and so delete the pool as soon as Azure reported a
 * default for one of these fields, or its zones in another order. No refresh changes this resource.
 */
function createReplacementTrigger(
  name: string,
  profile: Omit<PoolProfile, "name">,
  cluster: PoolScope,
  options: Options,
): pulumi.Resource {
  const fields = FIXED_POOL_FIELDS.filter((field) => profile[field] !== undefined);
  // Azure ignores the letter case of an id.
  const fixed = fields.map(
    (field) => [field, pulumi.jsonStringify(profile[field]).apply((text) => text.toLowerCase())] as const,
  );
  // Referring to the cluster makes the replacement wait for a cluster update, during which AKS cannot delete a pool.
  const keepers = { ...Object.fromEntries(fixed), cluster: cluster.resourceName };
  return new RandomId(`${name}-fixed-fields`, { byteLength: 1, keepers }, { ...options, deleteBeforeReplace: true });
}
