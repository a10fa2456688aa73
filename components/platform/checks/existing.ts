// Checks the resources that exist before the stack does: those in `existing`, and the retained accounts in `adopt`.
import { type Path } from "../../util/paths";
import { errorIf, type ValidationError } from "../../validation/errors";
import type { Warning } from "../../validation/warnings";
import type { SlurmPlatformArgs } from "../args";
import { type PlatformSettings } from "../settings";

export function existingErrors(args: SlurmPlatformArgs): ValidationError[] {
  const { existing = {}, adopt = {} } = args;
  const lacksGroup = Object.keys(adopt).length > 0 && !existing.resourceGroup;
  const retained = "The resource group was retained with the storage accounts in adopt. Set this to true.";
  return [
    ...(existing.cluster ? [...missingSettingErrors(args), ...unusedSettingErrors(args)] : []),
    ...errorIf(lacksGroup, ["existing", "resourceGroup"], undefined, retained),
  ];
}

/** The settings that an existing cluster needs, and for which there is no default. */
function missingSettingErrors({ existing = {}, kubernetes = {}, admins }: SlurmPlatformArgs): ValidationError[] {
  const needsSubnets = "This is required with existing.cluster. Set it to subnets of the cluster's virtual network.";
  const needsAdmin = "Nobody could read the generated credentials. Add the identity that runs Pulumi, or its group.";
  const needsValue =
    "This is required with existing.cluster. Set it to the cluster's value, which `az aks show` prints.";
  return [
    ...errorIf(admins.length === 0, ["admins"], admins, needsAdmin),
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

export function existingWarnings(settings: PlatformSettings): Warning[] {
  const message = "The database starts empty, and its adopted backups expire as usual. Set this to restore one.";
  return (["accounting", "analytics"] as const)
    .filter((key) => settings.adopt.backups?.names.includes(key) && !settings[key].restore)
    .map((key) => ({ rule: "backups-not-restored", path: [key, "restore"], message }));
}
