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
  if (!isSupported) return [invalid(path, version, `This Kubernetes version is not supported. ${fix}`)];
  const unreleased =
    `This Kubernetes version is years ahead of "${KUBERNETES.defaultVersion}", this package's default. ` +
    "Use one that `az aks get-versions` lists.";
  return errorIf(minorOf(version) > KUBERNETES.newestMinor, path, version, unreleased);
}

export function clusterVersionWarnings({ version }: CompleteKubernetesSettings): Warning[] {
  const isUnknown = minorOf(version) > KUBERNETES.newestExpectedMinor;
  const message =
    `Kubernetes ${version} is newer than any version that this package knows. ` +
    "Check that `az aks get-versions` lists it for the region.";
  return [
    ...retiredVersionWarnings(version),
    ...warningIf(isUnknown, "unknown-kubernetes-version", ["version"], message),
  ];
}

/** Only a warning, because a cluster that already has the version keeps running. */
function retiredVersionWarnings(version: string): Warning[] {
  const message =
    `AKS no longer creates or patches clusters with Kubernetes ${version}, so this cluster cannot be created or ` +
    `replaced. Use "1.${OLDEST_CREATED_MINOR}" or later, and upgrade a running cluster one minor version at a time.`;
  return warningIf(isRetired(version), "retired-kubernetes-version", ["version"], message);
}
