import {
  AKS,
  isRetired,
  minorOf,
  OLDEST_CREATED_MINOR,
  SERVICE_POOL,
  SYSTEM_POOL,
  versionSkew,
  withSurge,
} from "../../catalog/aks";
import { findSize, isRdmaSize } from "../../catalog/hardware";
import { AZURE_NAMES, NAME_LIMITS, poolName } from "../../catalog/names";
import { nodeCounts } from "../../catalog/node-groups";
import { spansZones } from "../../catalog/regions";
import { KUBERNETES } from "../../catalog/versions";
import { findVmSize } from "../../catalog/vm-sizes";
import { principalErrors, type Principal } from "../../common/principals";
import { parseCidr } from "../../util/cidr";
import { repeats, sortedEntries, sum } from "../../util/collections";
import { prefixPaths, type Path } from "../../util/paths";
import { allowedIpErrors, clusterRangeErrors, overlapErrors } from "../../validation/addresses";
import { idErrors } from "../../validation/azure-ids";
import { countErrors, errorIf, invalid, rangeErrors, type ValidationError } from "../../validation/errors";
import { vmSizeErrors } from "../../validation/hardware";
import { nameErrors } from "../../validation/names";
import { nodeGroupErrors } from "../../validation/node-groups";
import type { Warning } from "../../validation/warnings";
import { zoneErrors } from "../../validation/zones";
import type { PoolSettings } from "./args";
import { peakVms } from "./pools";
import type { CompleteFixedPool, CompleteKubernetesSettings, FixedPools } from "./settings";

type WorkerPools = Readonly<Record<string, PoolSettings>>;

const FIXED_POOLS = [SYSTEM_POOL, SERVICE_POOL];

export function adminErrors(admins: readonly Principal[]): ValidationError[] {
  const nobody =
    "The cluster has no local accounts, so nobody could sign in. Name whoever runs Pulumi, or their group.";
  return [...errorIf(admins.length === 0, [], admins, nobody), ...principalErrors(admins)];
}

export function kubernetesErrors(settings: CompleteKubernetesSettings, workerPools: WorkerPools): ValidationError[] {
  const { version, allowedIps, podCidr, serviceCidr } = settings;
  return [
    ...versionErrors(["version"], version),
    ...(settings.nodeVersion === version ? [] : poolVersionErrors(["nodeVersion"], settings.nodeVersion, version)),
    ...countErrors(["allowedIps"], allowedIps.length, AKS.maxAuthorizedRanges - 1, "AKS needs one more for the nodes"),
    ...allowedIpErrors(allowedIps, "API server"),
    ...clusterRangeErrors(["podCidr"], podCidr, AKS.podPrefix),
    ...clusterRangeErrors(["serviceCidr"], serviceCidr, AKS.servicePrefix),
    ...overlapErrors([
      { path: ["podCidr"], text: podCidr },
      { path: ["serviceCidr"], text: serviceCidr },
    ]),
    ...podCapacityErrors(podCidr, peakNodes(settings, workerPools)),
    ...prefixPaths(["systemPool"], fixedPoolErrors(settings.systemPool, AKS.minSystemPool.nodes, version)),
    ...prefixPaths(["servicePool"], fixedPoolErrors(settings.servicePool, 1, version)),
  ];
}

export function poolPrefixErrors(prefix: string | undefined): ValidationError[] {
  const longest = NAME_LIMITS.pool.length - SERVICE_POOL.length;
  const isWrong = prefix !== undefined && (!AZURE_NAMES.pool.pattern.test(prefix) || prefix.length > longest);
  const message = `Use a lower-case letter and up to ${longest - 1} more letters or digits: ${NAME_LIMITS.pool.because}.`;
  return errorIf(isWrong, ["poolPrefix"], prefix, message);
}

export function workerPoolErrors(workerPools: WorkerPools, version: string, prefix = ""): ValidationError[] {
  const pools = sortedEntries(workerPools);
  return [
    ...countErrors([], pools.length, AKS.maxPools - FIXED_POOLS.length, `AKS has room for ${AKS.maxPools} pools`),
    ...pools.flatMap(([name, pool]) =>
      prefixPaths([name], [...poolNameErrors(name, prefix), ...singlePoolErrors(pool, version)]),
    ),
    ...repeats(Object.keys(workerPools).sort(), poolName).map(([name, first]) =>
      invalid([name], name, `Without hyphens, as an AKS pool is named, this is the same as "${first}". Rename one.`),
    ),
  ];
}

/** The most nodes that the cluster can have, upgrades included. Sizes that are themselves errors count for nothing. */
export function peakNodes({ systemPool, servicePool }: FixedPools, workerPools: WorkerPools): number {
  const sizes = [systemPool, servicePool, ...Object.values(workerPools)].map((pool) => nodeCounts(pool).max);
  return sum(sizes.filter((size) => size > 0 && size <= AKS.maxNodesPerPool).map((size) => withSurge(size)));
}

function poolNameErrors(name: string, prefix: string): ValidationError[] {
  const hyphens = name.length - poolName(name).length;
  const reserved = FIXED_POOLS.includes(poolName(name)) ? [name] : [];
  return nameErrors(
    [],
    name,
    { ...NAME_LIMITS.pool, length: NAME_LIMITS.pool.length + hyphens - prefix.length },
    reserved,
  );
}

function singlePoolErrors(pool: PoolSettings, version: string): ValidationError[] {
  const { zones = [], capacityReservationGroupId: reservation } = pool;
  const splitsFabric = spansZones(zones) && Boolean(findSize(pool)?.infinibandLinks);
  const path = ["capacityReservationGroupId"];
  return [
    ...nodeGroupErrors(pool),
    ...placementGroupErrors(pool),
    ...zoneErrors(zones),
    ...errorIf(splitsFabric, ["zones"], zones, "An InfiniBand fabric does not reach across zones. Choose one."),
    ...rangeErrors(["osDiskGiB"], pool.osDiskGiB, AKS.osDiskGiB, "GiB"),
    ...idErrors(path, reservation, "a capacity reservation group"),
    ...errorIf(
      reservation !== undefined && pool.spot === true,
      path,
      reservation,
      "Spot VMs cannot be reserved. Remove one.",
    ),
    ...poolVersionErrors(["kubernetesVersion"], pool.kubernetesVersion, version),
  ];
}

/** The VMs that the pool puts on one InfiniBand fabric. A pool that has other errors counts for nothing. */
function fabricVms(pool: PoolSettings): number {
  return nodeGroupErrors(pool).length === 0 && isRdmaSize(pool.vmSize) ? peakVms(pool) : 0;
}

function countKey(pool: PoolSettings): string {
  return pool.nodes === undefined ? "maxNodes" : "nodes";
}

function placementGroupErrors(pool: PoolSettings): ValidationError[] {
  const { onRequest } = AKS.placementGroupSize;
  const vms = fabricVms(pool);
  const message = `An InfiniBand pool holds at most ${onRequest} VMs, and this one reaches ${vms}, upgrades included. Split it.`;
  return errorIf(vms > onRequest, [countKey(pool)], nodeCounts(pool).max, message);
}

export function placementGroupWarnings(workerPools: WorkerPools): Warning[] {
  const { byDefault, onRequest } = AKS.placementGroupSize;
  return sortedEntries(workerPools)
    .filter(([, pool]) => fabricVms(pool) > byDefault)
    .map(([name, pool]) => ({
      rule: "large-placement-group",
      path: [name, countKey(pool)],
      message:
        `An InfiniBand pool holds ${byDefault} VMs, and this one reaches ${fabricVms(pool)}, upgrades included. ` +
        `Ask Azure's support to raise the limit, which goes up to ${onRequest}, or split the pool.`,
    }));
}

function versionErrors(path: Path, version: string): ValidationError[] {
  const isSupported = /^1\.\d{1,3}(\.\d{1,3})?$/.test(version) && minorOf(version) >= KUBERNETES.oldestMinor;
  const fix = `Give 1.${KUBERNETES.oldestMinor} or later, in quotes, such as "${KUBERNETES.defaultVersion}".`;
  return errorIf(!isSupported, path, version, `This version is not supported. ${fix}`);
}

/** Not an error, because a cluster that already runs the version goes on. */
export function retiredVersionWarnings({ version }: CompleteKubernetesSettings): Warning[] {
  const message =
    `AKS no longer creates or patches clusters of Kubernetes ${version}, so this one can be neither created nor replaced. ` +
    `Give "1.${OLDEST_CREATED_MINOR}" or later, and take a running cluster there one minor version at a time.`;
  return isRetired(version) ? [{ rule: "retired-kubernetes-version", path: ["version"], message }] : [];
}

function poolVersionErrors(path: Path, version: string | undefined, controlPlane: string): ValidationError[] {
  if (version === undefined) return [];
  const [malformed] = versionErrors(path, version);
  const skew = versionSkew(version, controlPlane);
  if (malformed) return [malformed];
  return skew ? [invalid(path, version, `${skew} Bring this and kubernetes.version together.`)] : [];
}

function podCapacityErrors(podCidr: string, nodes: number): ValidationError[] {
  const prefixLength = parseCidr(podCidr)?.prefixLength ?? 0;
  const capacity = 2 ** (AKS.podPrefixPerNode - prefixLength);
  const message = `This holds ${capacity} nodes, and the pools reach ${nodes} in an upgrade. Give a wider range.`;
  return errorIf(prefixLength <= AKS.podPrefix.max && nodes > capacity, ["podCidr"], podCidr, message);
}

function fixedPoolErrors(pool: CompleteFixedPool, minNodes: number, version: string): ValidationError[] {
  const { vmSize, nodes } = pool;
  const size = findVmSize(vmSize);
  const { vCpus } = AKS.minSystemPool;
  const isUnfit = size !== undefined && (size.vCpus < vCpus || size.gpus > 0);
  return [
    ...vmSizeErrors(["vmSize"], vmSize),
    ...errorIf(isUnfit, ["vmSize"], vmSize, `Choose a size with ${vCpus} vCPUs or more, and no GPU.`),
    ...rangeErrors(["nodes"], nodes, { min: minNodes, max: AKS.maxNodesPerPool }, "nodes"),
    ...poolVersionErrors(["kubernetesVersion"], pool.kubernetesVersion, version),
  ];
}
