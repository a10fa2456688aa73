// What a team brings: its own resources, an earlier stack's data, and a mirror.
import { poolPrefixErrors } from "../../azure/aks/checks";
import { backupAccount } from "../../azure/backup-storage";
import { existingSubnetErrors, existingZoneErrors, newNetworkErrors } from "../../azure/network/existing";
import { NAME_LIMITS } from "../../catalog/names";
import { repositoryErrors } from "../../common/helm";
import { adoptionErrors } from "../../common/retention";
import { shareAccounts } from "../../storage/checks";
import { sortedEntries } from "../../util/collections";
import { prefixPaths } from "../../util/paths";
import { idErrors } from "../../validation/azure-ids";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import { registryErrors } from "../../validation/registry";
import type { Warning } from "../../validation/warnings";
import type { SlurmPlatformArgs } from "../args";
import { type ExistingCluster } from "../existing-args";
import { networkArgs } from "../infrastructure";
import { ClusterService } from "../operator-args";
import { backedUpDatabases, type PlatformSettings } from "../settings";

export function existingErrors(args: SlurmPlatformArgs, settings: PlatformSettings): ValidationError[] {
  const { subnets, dnsZones = {}, vaultId, cluster } = settings.existing;
  return [
    ...(subnets ? prefixPaths(["network"], newNetworkErrors(settings.network)) : []),
    ...(subnets ? prefixPaths(["existing", "subnets"], existingSubnetErrors(subnets, networkArgs(settings))) : []),
    ...prefixPaths(["existing", "dnsZones"], existingZoneErrors(dnsZones, settings)),
    ...idErrors(["existing", "vaultId"], vaultId, "a vault"),
    ...(cluster ? [...prefixPaths(["existing", "cluster"], clusterErrors(cluster)), ...besideClusterErrors(args)] : []),
    ...retainedAccountErrors(settings),
    ...prefixPaths(["mirror"], mirrorErrors(settings)),
    ...(settings.operators.clickhouse?.alsoServes ?? []).flatMap((name, index) =>
      nameErrors(["operators", "clickhouse", "alsoServes", index], name, NAME_LIMITS.cluster),
    ),
  ];
}

function clusterErrors(cluster: ExistingCluster): ValidationError[] {
  const { installed = [] } = cluster;
  const namespaces = [
    ["mariadbOperatorNamespace", ClusterService.MariaDb],
    ["clickhouseOperatorNamespace", ClusterService.ClickHouse],
  ] as const;
  return [
    ...idErrors(["id"], cluster.id, "an AKS cluster"),
    ...poolPrefixErrors(cluster.poolPrefix),
    ...namespaces.flatMap(([key, service]) => {
      const namespace = cluster[key];
      if (namespace === undefined) return [];
      return installed.includes(service)
        ? nameErrors([key], namespace, NAME_LIMITS.label)
        : [
            invalid(
              [key],
              namespace,
              `This is for an installed operator. Add ${service} to installed, or remove this.`,
            ),
          ];
    }),
  ];
}

/** What an existing cluster needs of the other settings, and which of them it would leave without effect. */
function besideClusterErrors({
  existing = {},
  kubernetes = {},
  operators,
  lustreDriver,
  mirror,
}: SlurmPlatformArgs): ValidationError[] {
  const { allowedIps, serviceCidr, systemPool } = kubernetes;
  const unused = {
    ...{
      "kubernetes.allowedIps": allowedIps,
      "kubernetes.serviceCidr": serviceCidr,
      "kubernetes.systemPool": systemPool,
    },
    ...{ "existing.subnets.egress": existing.subnets?.egress, "mirror.registryId": mirror?.registryId },
    ...Object.fromEntries<unknown>(
      (existing.cluster?.installed ?? []).map((key) =>
        key === ClusterService.LustreDriver
          ? ([key, lustreDriver] as const)
          : ([`operators.${key}`, operators?.[key]] as const),
      ),
    ),
  };
  return [
    ...errorIf(!existing.subnets, ["existing", "subnets"], undefined, "Give the subnets of the cluster's network."),
    ...(["version", "podCidr"] as const).flatMap((key) =>
      errorIf(
        kubernetes[key] === undefined,
        ["kubernetes", key],
        undefined,
        "Give the existing cluster's, which `az aks show` prints.",
      ),
    ),
    ...sortedEntries<unknown>(unused).flatMap(([path, value]) =>
      errorIf(value !== undefined, [path], undefined, "The existing cluster's owners decide this. Remove it."),
    ),
  ];
}

function retainedAccountErrors(settings: PlatformSettings): ValidationError[] {
  const { adopt, name, resourceGroupName, shares } = settings;
  const scope = { name, resourceGroupName };
  const accounts = {
    ...shareAccounts({ ...scope, ...settings.storage, shares }),
    backups: backupAccount({ ...scope, ...settings.backupStorage }, backedUpDatabases(settings)),
  };
  const lacksGroup = Object.keys(adopt).length > 0 && !settings.existing.resourceGroup;
  return [
    ...errorIf(
      lacksGroup,
      ["existing", "resourceGroup"],
      undefined,
      "The group has survived with its accounts. Set this to true.",
    ),
    ...(["files", "blobs", "backups"] as const).flatMap((key) =>
      prefixPaths(["adopt", key], adoptionErrors(adopt[key], accounts[key])),
    ),
  ];
}

function mirrorErrors({ mirror: { charts, images, registryId } }: PlatformSettings): ValidationError[] {
  return [
    ...repositoryErrors(charts, ["charts"]),
    ...registryErrors(images, ["images"]),
    ...idErrors(["registryId"], registryId, "a container registry"),
  ];
}

export function existingWarnings(settings: PlatformSettings): Warning[] {
  const { existing, adopt } = settings;
  const unrestored = (["accounting", "analytics"] as const)
    .filter((key) => adopt.backups?.names.includes(key) && !settings[key].restore)
    .map((key) => ({
      rule: "backups-not-restored",
      path: [key, "restore"],
      message: "The database starts empty, and its adopted backups expire as usual. Set this to start from one.",
    }));
  const unopened = (["login", "cycleCloud"] as const)
    .filter((key) => existing.subnets && settings[key].allowedIps?.length)
    .map((key) => ({
      rule: "existing-subnet-rules",
      path: [key, "allowedIps"],
      message: "The subnet is yours, so its security group must let these addresses through, and no others.",
    }));
  return [...unrestored, ...unopened];
}
