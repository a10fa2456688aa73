import { AKS, SERVICE_POOL, SYSTEM_POOL } from "../../catalog/aks";
import { AZURE_NAMES, NAME_LIMITS, poolName } from "../../catalog/names";
import { findVmSize } from "../../catalog/vm-sizes";
import { repeats, sortedEntries } from "../../util/collections";
import { prefixPaths } from "../../util/paths";
import { idErrors } from "../../validation/azure-ids";
import { countErrors, errorIf, invalid, rangeErrors, type ValidationError } from "../../validation/errors";
import { vmSizeErrors } from "../../validation/hardware";
import { nameErrors } from "../../validation/names";
import { nodeGroupErrors } from "../../validation/node-groups";
import { zoneErrors } from "../../validation/zones";
import type { PoolSettings } from "./args";
import { infinibandErrors } from "./infiniband-checks";
import type { CompleteKubernetesSettings, FixedPools, WorkerPools } from "./settings";
import { poolVersionErrors } from "./version-checks";

const FIXED_POOLS = [SYSTEM_POOL, SERVICE_POOL];
const MIN_NODES = { systemPool: AKS.minSystemPool.nodes, servicePool: 1 };

export function fixedPoolErrors(settings: CompleteKubernetesSettings, key: keyof FixedPools): ValidationError[] {
  const { vmSize, nodes, kubernetesVersion } = settings[key];
  const size = findVmSize(vmSize);
  const { vCpus } = AKS.minSystemPool;
  const isUnsuitable = size !== undefined && (size.vCpus < vCpus || size.gpus > 0);
  return prefixPaths(
    [key],
    [
      ...vmSizeErrors(["vmSize"], vmSize),
      ...errorIf(isUnsuitable, ["vmSize"], vmSize, `Choose a size with ${vCpus} vCPUs or more, and no GPU.`),
      ...rangeErrors(["nodes"], nodes, { min: MIN_NODES[key], max: AKS.maxNodesPerPool }, "nodes"),
      ...poolVersionErrors(["kubernetesVersion"], kubernetesVersion, settings.version),
    ],
  );
}

export function poolPrefixErrors(prefix: string | undefined): ValidationError[] {
  const longest = NAME_LIMITS.pool.length - SERVICE_POOL.length;
  const isInvalid = prefix !== undefined && (!AZURE_NAMES.pool.pattern.test(prefix) || prefix.length > longest);
  const rule = `Use a lower-case letter and up to ${longest - 1} more letters or digits`;
  return errorIf(isInvalid, ["poolPrefix"], prefix, `${rule}: ${NAME_LIMITS.pool.because}.`);
}

export function workerPoolErrors(workerPools: WorkerPools, version: string, prefix = ""): ValidationError[] {
  const pools = sortedEntries(workerPools);
  return [
    ...countErrors([], pools.length, AKS.maxPools - FIXED_POOLS.length, `AKS allows ${AKS.maxPools} pools`),
    ...pools.flatMap(([name, pool]) =>
      prefixPaths([name], [...poolNameErrors(name, prefix), ...poolSettingErrors(pool, version)]),
    ),
    ...repeats(Object.keys(workerPools).sort(), poolName).map(([name, first]) =>
      invalid([name], name, `AKS pool names have no hyphens, so this is the same as "${first}". Rename one.`),
    ),
  ];
}

function poolNameErrors(name: string, prefix: string): ValidationError[] {
  const hyphens = name.length - poolName(name).length;
  const limit = { ...NAME_LIMITS.pool, length: NAME_LIMITS.pool.length + hyphens - prefix.length };
  return nameErrors([], name, limit, FIXED_POOLS.includes(poolName(name)) ? [name] : []);
}

function poolSettingErrors(pool: PoolSettings, version: string): ValidationError[] {
  return [
    ...nodeGroupErrors(pool),
    ...infinibandErrors(pool),
    ...zoneErrors(pool.zones ?? []),
    ...rangeErrors(["osDiskGiB"], pool.osDiskGiB, AKS.osDiskGiB, "GiB"),
    ...reservationErrors(pool),
    ...poolVersionErrors(["kubernetesVersion"], pool.kubernetesVersion, version),
  ];
}

function reservationErrors({ capacityReservationGroupId: id, spot = false }: PoolSettings): ValidationError[] {
  const path = ["capacityReservationGroupId"];
  return [
    ...idErrors(path, id, "a capacity reservation group"),
    ...errorIf(id !== undefined && spot, path, id, "Spot VMs cannot be reserved. Remove this, or turn spot off."),
  ];
}
