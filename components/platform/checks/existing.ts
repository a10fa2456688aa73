// Checks the resources that exist before the stack does: those in `existing`, and the retained accounts in `adopt`.
import { backupAccount } from "../../azure";
import { poolPrefixErrors } from "../../azure/aks/checks";
import { existingSubnetErrors, existingZoneErrors, newNetworkErrors } from "../../azure/network/existing";
import { adoptionErrors } from "../../common/retention";
import { shareAccounts } from "../../storage/checks";
import { prefixPaths, type Path } from "../../util/paths";
import { idErrors } from "../../validation/azure-ids";
import { errorIf, type ValidationError } from "../../validation/errors";
import type { Warning } from "../../validation/warnings";
import type { SlurmPlatformArgs } from "../args";
import type { ExistingCluster } from "../existing-args";
import { networkArgs } from "../infrastructure";
import { backedUpDatabases, type PlatformSettings } from "../settings";
import { operatorErrors } from "./operators";

export function existingErrors(args: SlurmPlatformArgs, settings: PlatformSettings): ValidationError[] {
  const { subnets, dnsZones = {}, vaultId, cluster } = settings.existing;
  return [
    ...(subnets ? prefixPaths(["network"], newNetworkErrors(settings.network)) : []),
    ...(subnets ? prefixPaths(["existing", "subnets"], existingSubnetErrors(subnets, networkArgs(settings))) : []),
    ...prefixPaths(["existing", "dnsZones"], existingZoneErrors(dnsZones, settings)),
    ...idErrors(["existing", "vaultId"], vaultId, "a vault"),
    ...(cluster ? [...clusterErrors(cluster), ...missingSettingErrors(args), ...unusedSettingErrors(args)] : []),
    ...retainedAccountErrors(settings),
    ...operatorErrors(args),
  ];
}

function clusterErrors({ id, poolPrefix }: ExistingCluster): ValidationError[] {
  return prefixPaths(
    ["existing", "cluster"],
    [...idErrors(["id"], id, "an AKS cluster"), ...poolPrefixErrors(poolPrefix)],
  );
}

/** The settings that must describe an existing cluster, because no default can. */
function missingSettingErrors({ existing = {}, kubernetes = {} }: SlurmPlatformArgs): ValidationError[] {
  const needsSubnets = "This is required with existing.cluster. Set it to subnets of the cluster's virtual network.";
  const needsValue =
    "This is required with existing.cluster. Set it to the cluster's value, which `az aks show` prints.";
  return [
    ...errorIf(!existing.subnets, ["existing", "subnets"], undefined, needsSubnets),
    ...errorIf(kubernetes.version === undefined, ["kubernetes", "version"], undefined, needsValue),
    ...errorIf(kubernetes.podCidr === undefined, ["kubernetes", "podCidr"], undefined, needsValue),
  ];
}

/** The settings that apply only to a cluster that the platform creates. */
function unusedSettingErrors({ existing, kubernetes, mirror }: SlurmPlatformArgs): ValidationError[] {
  const message = "This has no effect with existing.cluster, because the cluster's owner controls it. Remove it.";
  const unused = (path: Path, value: unknown): ValidationError[] =>
    errorIf(value !== undefined, path, undefined, message);
  return [
    ...unused(["existing", "subnets", "egress"], existing?.subnets?.egress),
    ...unused(["kubernetes", "allowedIps"], kubernetes?.allowedIps),
    ...unused(["kubernetes", "serviceCidr"], kubernetes?.serviceCidr),
    ...unused(["kubernetes", "systemPool"], kubernetes?.systemPool),
    ...unused(["mirror", "registryId"], mirror?.registryId),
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
      "The resource group was retained with the storage accounts in adopt. Set this to true.",
    ),
    ...(["files", "blobs", "backups"] as const).flatMap((key) =>
      prefixPaths(["adopt", key], adoptionErrors(adopt[key], accounts[key])),
    ),
  ];
}

export function existingWarnings(settings: PlatformSettings): Warning[] {
  const { existing, adopt } = settings;
  const unrestored = (["accounting", "analytics"] as const)
    .filter((key) => adopt.backups?.names.includes(key) && !settings[key].restore)
    .map((key) => ({
      rule: "backups-not-restored",
      path: [key, "restore"],
      message: "The database starts empty, and its adopted backups expire as usual. Set this to restore one.",
    }));
  const unopened = (["login", "cycleCloud"] as const)
    .filter((key) => existing.subnets && settings[key].allowedIps?.length)
    .map((key) => ({
      rule: "existing-subnet-rules",
      path: [key, "allowedIps"],
      message: "The existing subnet's network security group must allow these addresses, and no others.",
    }));
  return [...unrestored, ...unopened];
}
