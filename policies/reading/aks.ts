import { AKS } from "../../components/catalog/aks";
import type { VmSize } from "../../components/catalog/vm-sizes";
import { labelledSize } from "../../components/sizing/hardware-labels";
import { cached, groupBy, only } from "../../components/util/collections";
import type { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import type { Resource } from "../engine/resource";
import { mayShareGroup } from "./resource-groups";

/** The kinds of resource that declare AKS node pools. */
export const POOL_KINDS = [Kind.ManagedCluster, Kind.AgentPool];

/** An AgentPool itself, or every entry of a cluster's `agentPoolProfiles`, including those that a refresh added. */
export function listedPoolsOf({ kind, props }: Resource): Field[] {
  return kind === Kind.AgentPool ? [props] : props.at("agentPoolProfiles").items();
}

/** The node pools that a resource declares: an AgentPool itself, or a cluster's inline pools. */
export function poolsOf(resource: Resource): Field[] {
  const pools = listedPoolsOf(resource);
  if (!resource.options?.ignoreChanges.includes("agentPoolProfiles")) return pools;
  // Pulumi takes an ignored input from the state, where a refresh lists every pool of the cluster, in Azure's order
  // and with a `powerState`. The cluster declares only its system pool.
  const inline = pools.find((pool) => pool.at("mode").is("System")) ?? pools[0];
  return pools.filter((pool) => pool === inline || !pool.at("powerState").isSet);
}

export function poolNameField(pool: Field): Field {
  return pool.path.length === 0 ? pool.at("agentPoolName") : pool.at("name");
}

/** A pool's VM size. It is undefined if it is unknown, or neither the catalog nor the node labels describe it. */
export function sizeOfPool(pool: Field): VmSize | undefined {
  const name = pool.at("vmSize").text();
  const labels = pool.at("nodeLabels");
  return name === undefined || !labels.isWhole ? undefined : labelledSize(name, (label) => labels.member(label).text());
}

/** The keys of the pool's taints that prevent a pod with these tolerations from being scheduled on it. */
export function untoleratedTaints(pool: Field, tolerations: Field): string[] {
  const taints = [...pool.at("nodeTaints").texts(), ...(pool.at("scaleSetPriority").is("Spot") ? [AKS.spotTaint] : [])];
  const keys = taints
    .filter((taint) => !taint.endsWith("PreferNoSchedule"))
    .map((taint) => taint.replace(/[=:].*/, ""));
  return [...new Set(keys)].filter((key) => !tolerations.items().some((toleration) => tolerates(toleration, key)));
}

function tolerates(toleration: Field, key: string): boolean {
  const toleratedKey = toleration.at("key");
  const operator = toleration.at("operator");
  return !toleratedKey.isNot(key) || (toleratedKey.isEmpty && !operator.isNot("Exists"));
}

export function everyPool(inventory: Inventory): Field[] {
  return inventory.all(...POOL_KINDS).flatMap(poolsOf);
}

/** The largest number of nodes that a pool can have, or NaN if that is unknown. */
export function maxNodeCount(pool: Field): number {
  const autoScaling = pool.at("enableAutoScaling");
  if (autoScaling.isUnknown) return NaN;
  return autoScaling.isOn ? pool.at("maxCount").number() : pool.at("count").number(1);
}

function clusterNameOf({ props }: Resource): string | undefined {
  return props.at("resourceName").text()?.toLowerCase();
}

function clusterKey(resource: Resource): string | undefined {
  const name = clusterNameOf(resource);
  return name && `${resource.props.at("resourceGroupName").text()?.toLowerCase() ?? ""}/${name}`;
}

/** The cluster that declares a resource's node pools, if the stack has it. */
export function clusterOf(resource: Resource, inventory: Inventory): Resource | undefined {
  if (resource.kind === Kind.ManagedCluster) return resource;
  const name = clusterNameOf(resource);
  const found =
    only(inventory.where(Kind.ManagedCluster, clusterKey, clusterKey(resource))) ??
    only(inventory.sourcesOf(resource, "resourceName", Kind.ManagedCluster));
  if (found) return mayShareGroup(found, resource) ? found : undefined;
  const [single] = inventory.count(Kind.ManagedCluster) === 1 ? inventory.all(Kind.ManagedCluster) : [];
  const mayShareName = single && (name === undefined || (clusterNameOf(single) ?? name) === name);
  return mayShareName && mayShareGroup(single, resource) ? single : undefined;
}

function agentPoolsByCluster(inventory: Inventory): Map<Resource | undefined, Resource[]> {
  return groupBy(inventory.all(Kind.AgentPool), (pool) => clusterOf(pool, inventory));
}

/** The resources that declare a cluster's node pools: the cluster itself, and its AgentPool resources. */
function poolResourcesOf(cluster: Resource, inventory: Inventory): Resource[] {
  return [cluster, ...(inventory.once(agentPoolsByCluster).get(cluster) ?? [])];
}

/** All node pools of a cluster: its inline pools and its AgentPool resources. */
export function allPoolsOf(cluster: Resource, inventory: Inventory): Field[] {
  return poolResourcesOf(cluster, inventory).flatMap(poolsOf);
}

function labelKey(key: string, value: Field): string {
  return `${key === "agentpool" ? AKS.poolLabel : key}=${value.text()?.toLowerCase() ?? "?"}`;
}

/** Finds the pools that have all of some labels. Many pods share a selector, so each answer is kept. */
function poolFinder(inventory: Inventory): (labels: readonly string[]) => Field[] {
  const byLabel = new Map<string, Set<Field>>();
  for (const pool of everyPool(inventory)) {
    const labels = pool.at("nodeLabels").members();
    const keys = [labelKey(AKS.poolLabel, poolNameField(pool)), ...labels.map((label) => labelKey(label.key, label))];
    for (const key of keys) byLabel.set(key, (byLabel.get(key) ?? new Set<Field>()).add(pool));
  }
  const answers = new Map<string, Field[]>();
  return (labels) =>
    cached(answers, labels.join(), () => {
      const sets = labels.map((label) => byLabel.get(label) ?? new Set<Field>()).sort((a, b) => a.size - b.size);
      return [...(sets[0] ?? [])].filter((pool) => sets.every((set) => set.has(pool)));
    });
}

/** The node pool that a node selector matches, or undefined unless it matches exactly one. */
export function selectedPool(nodeSelector: Field, inventory: Inventory): Field | undefined {
  if (!nodeSelector.isWhole) return undefined;
  const [pool, another] = inventory.once(poolFinder)(nodeSelector.members().map((entry) => labelKey(entry.key, entry)));
  return another ? undefined : pool;
}

/** Whether a cluster's pods get their IP addresses from a pod CIDR instead of the node subnet. */
export function usesPodCidr({ props }: Resource): boolean {
  return (
    props.at("networkProfile.networkPluginMode").is("overlay") || props.at("networkProfile.networkPlugin").is("kubenet")
  );
}
