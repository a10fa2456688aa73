import type { Capacity } from "../util/capacity";
import { isOlder } from "../util/versions";
import type { VmSize } from "./vm-sizes";

/** Limits and fixed names of Azure Kubernetes Service. */
export const AKS = {
  maxPools: 100,
  maxNodesPerPool: 1000,
  maxAuthorizedRanges: 200,
  /** What AKS's documentation asks of a system pool. The API accepts less. */
  minSystemPool: { nodes: 2, vCpus: 4 },
  maxNodeResourceGroupLength: 80,
  /** The SNAT ports of one outbound IP address of the load balancer. */
  portsPerOutboundAddress: 64_000,
  /** With the overlay network each node takes a /24 of the pod range. */
  podPrefixPerNode: 24,
  podPrefix: { min: 8, max: 21 },
  servicePrefix: { min: 13, max: 24 },
  reservedRanges: ["169.254.0.0/16", "172.30.0.0/16", "172.31.0.0/16", "192.0.2.0/24"],
  /** The Entra application behind every API server. */
  serverApplicationId: "6dae42f8-4368-4678-94ff-3960e28e3630",
  poolLabel: "kubernetes.azure.com/agentpool",
  osDiskGiB: { min: 30, max: 2048 },
  /** How many minor versions a pool may be behind the control plane. */
  maxVersionSkew: 3,
  /** The subscription feature that puts the VMs of a pool on one InfiniBand fabric. */
  infinibandFeature: "Microsoft.ContainerService/AKSInfinibandSupport",
  /** An InfiniBand pool is one placement group. Azure support can raise the default limit on its VMs. */
  placementGroupSize: { byDefault: 100, onRequest: 300 },
  spotTaint: "kubernetes.azure.com/scalesetpriority=spot:NoSchedule",
  /** A Service on which this annotation is "true" gets a private address. */
  internalLoadBalancerAnnotation: "service.beta.kubernetes.io/azure-load-balancer-internal",
} as const;

/** The oldest Kubernetes 1.x with which AKS creates clusters without long-term support. Older clusters keep running. */
export const OLDEST_CREATED_MINOR = 35;

/** The oldest Kubernetes 1.x that AKS still patches with long-term support. */
export const OLDEST_LONG_TERM_MINOR = 32;

/** The fields of a pool that AKS cannot change, although the provider would send the change as an update. */
export const FIXED_POOL_FIELDS = [
  "availabilityZones",
  "capacityReservationGroupID",
  "gpuProfile",
  "maxPods",
  "osDiskSizeGB",
  "osDiskType",
  "scaleSetPriority",
  "spotMaxPrice",
  "vnetSubnetID",
] as const;

/** Pools that every cluster has: one for AKS's own pods, one for operators, Slurm's control plane and databases. */
export const SYSTEM_POOL = "system";
export const SERVICE_POOL = "services";

/** The pod limits. AKS reserves memory in proportion to them, and a worker's node runs little besides the worker. */
export const MAX_PODS = { worker: 30, shared: 60 } as const;
/** Room for what runs on every node: Cilium, the CSI drivers, Kruise's daemon and monitoring agents. */
const DAEMON_SETS: Capacity = { milliCpus: 600, memoryMiB: 1536 };
/** The kernel sees less than a VM's nominal memory. */
const VISIBLE_MEMORY_PERCENT = 96;
const EVICTION_THRESHOLD_MIB = 100;

/** What AKS reserves on one node for the kubelet, the system and the eviction threshold. */
export function reserved(size: VmSize, maxPods: number): Capacity {
  const smallNodeMilliCpus = size.vCpus === 1 ? 60 : 100;
  return {
    milliCpus: size.vCpus < 4 ? smallNodeMilliCpus : 100 + 10 * size.vCpus,
    memoryMiB: Math.min(20 * maxPods + 50, size.memoryGiB * 256) + EVICTION_THRESHOLD_MIB,
  };
}

/** What is left on one node for pods other than DaemonSets. */
export function schedulable(size: VmSize, maxPods: number): Capacity {
  const kept = reserved(size, maxPods);
  const visibleMiB = Math.floor((size.memoryGiB * 1024 * VISIBLE_MEMORY_PERCENT) / 100);
  return {
    milliCpus: size.vCpus * 1000 - kept.milliCpus - DAEMON_SETS.milliCpus,
    memoryMiB: visibleMiB - kept.memoryMiB - DAEMON_SETS.memoryMiB,
  };
}

/** The `maxSurge` of a pool that does not set one. */
export const DEFAULT_SURGE = "10%";

/** What decides how far a pool grows during an upgrade. */
export interface PoolUpgrade {
  /** The pool's maximum node count. */
  readonly nodes: number;
  readonly spot?: boolean;
  /** A number of nodes, or a percentage. */
  readonly maxSurge?: string;
}

/** A pool's node count during an upgrade. AKS adds no surge nodes to a spot pool. */
export function nodesDuringUpgrade({ nodes, spot = false, maxSurge }: PoolUpgrade): number {
  return spot ? nodes : withSurge(nodes, maxSurge);
}

function withSurge(nodes: number, surge = DEFAULT_SURGE): number {
  return nodes + (surge.endsWith("%") ? Math.ceil((nodes * parseInt(surge)) / 100) : Number(surge));
}

/** How many nodes a pod range with this prefix length has room for. */
export function podRangeCapacity(prefixLength: number): number {
  return Math.floor(2 ** (AKS.podPrefixPerNode - prefixLength));
}

export function minorOf(version: unknown): number {
  return Number(String(version).split(".")[1]);
}

export function isRetired(version: string | undefined): boolean {
  return minorOf(version) < OLDEST_CREATED_MINOR;
}

/** Why AKS rejects this combination of pool and control plane versions, or undefined if it accepts it. */
export function versionSkewReason(pool: string, controlPlane: string): string | undefined {
  const behind = minorOf(controlPlane) - minorOf(pool);
  const hasPatch = controlPlane.split(".").length > 2;
  if (behind < 0 || (hasPatch && isOlder(controlPlane, pool))) return "A pool cannot be newer than the control plane.";
  return behind > AKS.maxVersionSkew
    ? `A pool can be at most ${AKS.maxVersionSkew} minor versions behind the control plane.`
    : undefined;
}

/** The pod label and the ServiceAccount annotation with which a pod authenticates to Azure. */
export const WORKLOAD_IDENTITY = {
  podLabel: "azure.workload.identity/use",
  clientIdAnnotation: "azure.workload.identity/client-id",
} as const;

/** Ubuntu 24.04 sets this sysctl to 1, and AppArmor then denies the user namespaces that container runtimes need. */
export const USER_NAMESPACE_SYSCTL = "apparmor_restrict_unprivileged_userns";

/** Where Kubernetes mounts a pod's ServiceAccount token, unless a container mounts something else there. */
export const TOKEN_DIRECTORY = "/var/run/secrets/kubernetes.io/serviceaccount";
