import type { input } from "@pulumi/azure-native/types";
import * as pulumi from "@pulumi/pulumi";
import { AKS, MAX_PODS, SERVICE_POOL, SYSTEM_POOL } from "../../catalog/aks";
import { poolName } from "../../catalog/names";
import type { NodePlacement } from "../../common/kubernetes";
import type { Options } from "../../common/options";
import { after } from "../../common/ordering";
import { allPropagated, PROPAGATION_SECONDS, type Role } from "../../common/propagation";
import { publishFacts } from "../../common/resource-facts";
import { findSize, sizeOf } from "../../sizing/hardware";
import { hardwareLabels } from "../../sizing/hardware-labels";
import { nodeCounts } from "../../sizing/node-groups";
import { mapValues, sortedUnique } from "../../util/collections";
import { createAgentPool } from "./agent-pool";
import type { AksPoolsArgs, PoolSettings, WorkerPoolArgs } from "./args";
import type { CompleteFixedPool, CompleteKubernetesSettings } from "./settings";
import { upgradeSettings } from "./surge";

export type PoolProfile = input.containerservice.ManagedClusterAgentPoolProfileArgs & { name: string };

/** The cluster that a pool belongs to. */
export interface PoolScope {
  readonly resourceGroupName: pulumi.Input<string>;
  readonly resourceName: pulumi.Input<string>;
}

type Cluster = Pick<AksPoolsArgs, "subnetId" | "poolPrefix" | "zones" | "workerPools" | "tags"> &
  CompleteKubernetesSettings;

export interface UserPools {
  readonly servicePool: pulumi.Resource;
  readonly servicePlacement: NodePlacement;
  readonly workerPlacements: Record<string, NodePlacement>;
}

/** Slurm's jail image and CUDA containers are tens of gigabytes each. */
export const OS_DISK_GIB = { standard: 128, largeImages: 256 };

function baseProfile(name: string, pool: PoolSettings, cluster: Cluster): PoolProfile {
  const zones = sortedUnique((pool.zones ?? []).map(String));
  return {
    name: (cluster.poolPrefix ?? "") + name,
    vmSize: sizeOf(pool).name,
    mode: "User",
    type: "VirtualMachineScaleSets",
    orchestratorVersion: pool.kubernetesVersion ?? cluster.nodeVersion,
    osType: "Linux",
    osSKU: "Ubuntu",
    osDiskSizeGB: osDiskGiB(pool),
    availabilityZones: zones.length > 0 ? zones : undefined,
    upgradeSettings: upgradeSettings(pool),
    vnetSubnetID: cluster.subnetId,
    enableNodePublicIP: false,
    tags: cluster.tags,
  };
}

export function osDiskGiB(pool: PoolSettings): number {
  return pool.osDiskGiB ?? (findSize(pool)?.gpus ? OS_DISK_GIB.largeImages : OS_DISK_GIB.standard);
}

function fixedProfile(name: string, pool: CompleteFixedPool, cluster: Cluster): PoolProfile {
  return {
    ...baseProfile(name, { ...pool, zones: cluster.zones }, cluster),
    count: pool.nodes,
    maxPods: MAX_PODS.shared,
  };
}

export function systemProfile(cluster: Cluster): PoolProfile {
  return {
    ...fixedProfile(SYSTEM_POOL, cluster.systemPool, cluster),
    mode: "System",
    nodeTaints: ["CriticalAddonsOnly=true:NoSchedule"],
  };
}

/** The only pool without a taint, so that pods without a node selector are scheduled here. */
function serviceProfile(cluster: Cluster): PoolProfile {
  return { ...fixedProfile(SERVICE_POOL, cluster.servicePool, cluster), osDiskSizeGB: OS_DISK_GIB.largeImages };
}

function workerProfile(name: string, pool: WorkerPoolArgs, cluster: Cluster): PoolProfile {
  const { min, max, scales } = nodeCounts(pool);
  const { gpus, localNvme } = sizeOf(pool);
  // Only the autoscaler brings an evicted spot VM back.
  const autoscales = scales || pool.spot === true;
  const labels = { ...hardwareLabels(pool), ...pool.labels };
  return {
    ...baseProfile(poolName(name), pool, cluster),
    count: min,
    enableAutoScaling: autoscales,
    ...(autoscales && { minCount: min, maxCount: max }),
    maxPods: MAX_PODS.worker,
    nodeLabels: Object.keys(labels).length > 0 ? labels : undefined,
    nodeTaints: workerTaints(pool),
    capacityReservationGroupID: pool.capacityReservationGroupId,
    ...(pool.spot && { scaleSetPriority: "Spot", scaleSetEvictionPolicy: "Delete", spotMaxPrice: -1 }),
    // NVIDIA's GPU Operator installs the driver, and conflicts with the one from AKS.
    ...(gpus > 0 && { gpuProfile: { driver: "None" } }),
    // By default AKS may take a whole NVMe disk for the operating system.
    ...(localNvme && { osDiskType: "Managed" }),
  };
}

/** AKS adds the spot taint itself. Declaring it too keeps a refresh from showing a diff. */
function workerTaints({ taints = [], spot }: WorkerPoolArgs): string[] {
  return spot ? [...taints, AKS.spotTaint] : taints;
}

/**
 * Creates the service pool first, so that Kubernetes is usable while the worker pools are still being created. `inTurn`
 * must be the `oneAtATime` options that all writers to the cluster share.
 */
export function createUserPools(
  name: string,
  cluster: Cluster,
  { reservationGrants = [], ...scope }: PoolScope & { reservationGrants?: Role[] },
  inTurn: Options,
): UserPools {
  const profile = serviceProfile(cluster);
  const servicePool = createAgentPool(`${name}-${SERVICE_POOL}`, profile, scope, inTurn);
  publishFacts(servicePool, { pool: { runsJobs: false, size: sizeOf(cluster.servicePool) } });
  const { vmSize, nodes } = cluster.servicePool;
  const afterReservationGrants = pulumi.mergeOptions(inTurn, {
    dependsOn: allPropagated(reservationGrants, PROPAGATION_SECONDS.resourceManager),
  });
  return {
    servicePool,
    servicePlacement: { nodeSelector: selectorOf(profile, servicePool), pool: { vmSize, nodes, zones: cluster.zones } },
    workerPlacements: mapValues(cluster.workerPools, (pool, key) => {
      const worker = workerProfile(key, pool, cluster);
      const options = pool.capacityReservationGroupId ? afterReservationGrants : inTurn;
      const resource = createAgentPool(`${name}-${key}`, worker, scope, options);
      publishFacts(resource, { pool: { runsJobs: true, size: sizeOf(pool) } });
      return { nodeSelector: selectorOf(worker, resource), taints: workerTaints(pool) };
    }),
  };
}

/** Resolves once the pool exists. */
function selectorOf({ name }: PoolProfile, pool: pulumi.Resource): NodePlacement["nodeSelector"] {
  return after({ [AKS.poolLabel]: name }, pool);
}
