import {
  adminErrors,
  kubernetesErrors,
  placementGroupWarnings,
  poolPrefixErrors,
  retiredVersionWarnings,
  workerPoolErrors,
} from "../../azure/aks/checks";
import { hasPrivateApiServer } from "../../azure/aks/settings";
import { cycleCloudErrors, cycleCloudVersionWarnings } from "../../azure/cyclecloud/checks";
import { actionGroupErrors } from "../../azure/monitoring/checks";
import { logErrors } from "../../azure/monitoring/log-workspace";
import { DnsZone } from "../../azure/network/args";
import { networkErrors } from "../../azure/network/checks";
import { LUSTRE_DRIVER } from "../../catalog/lustre-driver";
import { NAME_LIMITS } from "../../catalog/names";
import { CHARTS } from "../../catalog/versions";
import { chartErrors } from "../../common/helm";
import { loginErrors, nodeSetErrors, reserveErrors, slurmErrors } from "../../slurm/checks";
import { numaWarnings } from "../../slurm/node-lines";
import { partitionErrors, partitionWarnings } from "../../slurm/partitions";
import { usersAndAccountsErrors, usersAndAccountsWarnings } from "../../slurm/users/checks";
import { storageErrors } from "../../storage/checks";
import { lustreDriverErrors } from "../../storage/lustre-driver";
import { sortedEntries } from "../../util/collections";
import { prefixPaths } from "../../util/paths";
import { hasNoErrors, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import type { Warning } from "../../validation/warnings";
import type { SlurmPlatformArgs } from "../args";
import { platformCacheErrors, withCacheMemory } from "../caches";
import { nodeMountWarnings } from "../cyclecloud-mounts";
import type { PlatformSettings } from "../settings";
import { platformShareErrors, shareWarnings } from "../shares";
import { azureErrors } from "./azure";
import { rangeOverlapErrors, servicePoolErrors, subnetCapacityErrors } from "./capacity";
import { databaseErrors, databasePlacementErrors, databaseWarnings, upgradeWarnings } from "./databases";
import { existingErrors, existingWarnings } from "./existing";
import { lustreSubnetErrors, mountWarnings } from "./mounts";

/** The cluster's name is also its namespace. */
const TAKEN_NAMESPACES = [
  ...["default", "kube-system", "kube-public", "kube-node-lease", "kruise-daemon-config", LUSTRE_DRIVER.namespace],
  ...Object.values(CHARTS).map(({ namespace }) => namespace),
];

const POOL_INPUTS = [
  ["kubernetes", "servicePool"],
  ["analytics", "shards"],
  ["cache"],
  ...["login", "accounting", "analytics"].flatMap((key) => [
    [key, "replicas"],
    [key, "memoryGiB"],
  ]),
];

/** The errors of each part, and those between parts. */
export function platformErrors(args: SlurmPlatformArgs, settings: PlatformSettings): ValidationError[] {
  const { subnets, cluster } = settings.existing;
  const poolPrefix = poolPrefixErrors(cluster?.poolPrefix).length > 0 ? "" : cluster?.poolPrefix;
  const errors = [
    ...nameErrors(["name"], settings.name, NAME_LIMITS.cluster, TAKEN_NAMESPACES),
    ...azureErrors(args),
    ...existingErrors(args, settings),
    ...prefixPaths(["admins"], adminErrors(settings.admins)),
    ...prefixPaths(["network"], networkErrors(settings.network)),
    ...prefixPaths(["kubernetes"], kubernetesErrors(settings.kubernetes, settings.nodeSets)),
    ...rangeOverlapErrors(settings),
    ...prefixPaths(
      ["nodeSets"],
      [
        ...workerPoolErrors(settings.nodeSets, settings.kubernetes.version, poolPrefix),
        ...nodeSetErrors(settings.name, settings.nodeSets),
      ],
    ),
    ...partitionErrors(settings, settings.slurm.existingQos),
    ...prefixPaths(["slurm"], slurmErrors(settings.slurm)),
    ...prefixPaths(["login"], loginErrors(settings.login)),
    ...prefixPaths(["shares"], platformShareErrors(settings.shares, settings.storage)),
    ...prefixPaths(["lustreDriver"], lustreDriverErrors(settings.lustreDriver)),
    ...platformCacheErrors(settings),
    ...usersAndAccountsErrors(settings),
    ...prefixPaths(["storage"], storageErrors(settings.storage)),
    ...databaseErrors(args, settings),
    ...prefixPaths(["cycleCloud"], cycleCloudErrors(settings.cycleCloud)),
    ...prefixPaths(["monitoring"], [...logErrors(settings.monitoring), ...actionGroupErrors(settings.monitoring)]),
    ...sortedEntries({ ...settings.operators }).flatMap(([key, chart]) =>
      prefixPaths(["operators", key], chartErrors(chart)),
    ),
  ];
  // These do arithmetic on other settings, which must be sound first.
  if (hasNoErrors(errors, ["kubernetes", "servicePool"])) errors.push(...databasePlacementErrors(settings));
  return [
    ...errors,
    ...(!subnets && hasNoErrors(errors, ["network", "addressSpace"]) ? subnetCapacityErrors(settings) : []),
    ...(!subnets && hasNoErrors(errors, ["network", "addressSpace"], ["shares"]) ? lustreSubnetErrors(settings) : []),
    ...(hasNoErrors(errors, ["nodeSets"], ["cache"]) ? cacheMemoryErrors(settings) : []),
    ...(hasNoErrors(errors, ...POOL_INPUTS) ? servicePoolErrors(settings) : []),
  ];
}

function cacheMemoryErrors(settings: PlatformSettings): ValidationError[] {
  return sortedEntries(withCacheMemory(settings)).flatMap(([name, set]) =>
    prefixPaths(["nodeSets", name], reserveErrors(set)),
  );
}

export function platformWarnings(settings: PlatformSettings): Warning[] {
  return [
    // Who reaches an existing network, the platform cannot know.
    ...(settings.existing.subnets ? [] : [...apiServerWarnings(settings), ...cycleCloudReachWarnings(settings)]),
    ...existingWarnings(settings),
    ...(settings.existing.cluster ? [] : prefixPaths(["kubernetes"], retiredVersionWarnings(settings.kubernetes))),
    ...prefixPaths(["nodeSets"], placementGroupWarnings(settings.nodeSets)),
    ...numaWarnings(settings.nodeSets),
    ...partitionWarnings(settings),
    ...prefixPaths(["shares"], shareWarnings(settings.shares)),
    ...mountWarnings(settings),
    ...usersAndAccountsWarnings(settings),
    ...databaseWarnings(settings),
    ...upgradeWarnings(settings),
    ...cycleCloudWarnings(settings),
  ];
}

function apiServerWarnings({ kubernetes, network }: PlatformSettings): Warning[] {
  const isResolved = Object.values(network.peerings ?? {}).some(
    ({ dnsZones }) => dnsZones?.includes(DnsZone.Kubernetes) ?? true,
  );
  if (!hasPrivateApiServer(kubernetes) || isResolved) return [];
  const message =
    "The API server is private, and no peered network can reach it by name, so `pulumi up` will fail once AKS exists. " +
    "Add the network of your runner or VPN to network.peerings, or list your addresses in kubernetes.allowedIps.";
  return [{ rule: "unreachable-api-server", path: ["kubernetes", "allowedIps"], message }];
}

function cycleCloudWarnings(settings: PlatformSettings): Warning[] {
  const { cycleCloud } = settings;
  if (cycleCloud.enabled)
    return [...prefixPaths(["cycleCloud"], cycleCloudVersionWarnings(cycleCloud)), ...nodeMountWarnings(settings)];
  if (cycleCloud.enabled !== undefined || Object.keys(cycleCloud).length === 0) return [];
  const message = "There are settings for CycleCloud, but no server. Set this to true, or to false to keep it so.";
  return [{ rule: "cyclecloud-not-enabled", path: ["cycleCloud", "enabled"], message }];
}

function cycleCloudReachWarnings({ cycleCloud, network }: PlatformSettings): Warning[] {
  const ways = [network.bastion, cycleCloud.allowedIps?.length, Object.keys(network.peerings ?? {}).length];
  if (!cycleCloud.enabled || ways.some(Boolean)) return [];
  const message = "Nothing outside the network reaches the server. Set network.bastion, a peering, or this.";
  return [{ rule: "unreachable-cyclecloud", path: ["cycleCloud", "allowedIps"], message }];
}
