import { isRetired, minorOf, OLDEST_CREATED_MINOR, versionSkewReason } from "../../catalog/aks";
import { KUBERNETES } from "../../catalog/versions";
import type { Path } from "../../util/paths";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { warningIf, type Warning } from "../../validation/warnings";
import type { CompleteKubernetesSettings } from "./settings";

/** Checks the control plane's version, and the default version of the pools. */
export function clusterVersionErrors({ version, nodeVersion }: CompleteKubernetesSettings): ValidationError[] {
  return [
    ...unsupportedVersionErrors(["version"], version),
    ...(nodeVersion === version ? [] : poolVersionErrors(["nodeVersion"], nodeVersion, version)),
  ];
}

export function poolVersionErrors(path: Path, version: string | undefined, controlPlane: string): ValidationError[] {
  if (version === undefined) return [];
  const unsupported = unsupportedVersionErrors(path, version);
  if (unsupported.length > 0) return unsupported;
  const skew = versionSkewReason(version, controlPlane);
  return skew ? [invalid(path, version, `${skew} Change this, or the control plane's version.`)] : [];
}

function unsupportedVersionErrors(path: Path, version: string): ValidationError[] {
  const isSupported = /^1\.\d{1,3}(\.\d{1,3})?$/.test(version) && minorOf(version) >= KUBERNETES.oldestMinor;
  const fix = `Use 1.${KUBERNETES.oldestMinor} or later, in quotes, such as "${KUBERNETES.defaultVersion}".`;
  return errorIf(!isSupported, path, version, `This Kubernetes version is not supported. ${fix}`);
}

/** Only a warning, because a cluster that already has the version keeps running. */
export function retiredVersionWarnings({ version }: CompleteKubernetesSettings): Warning[] {
  const message =
    `AKS no longer creates or patches clusters with Kubernetes ${version}, so this cluster cannot be created or ` +
    `replaced. Use "1.${OLDEST_CREATED_MINOR}" or later, and upgrade a running cluster one minor version at a time.`;
  return warningIf(isRetired(version), "retired-kubernetes-version", ["version"], message);
}
