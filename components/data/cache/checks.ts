import { FLUID } from "../../catalog/fluid";
import { isHostAndPort, isSimpleName, NAME_LIMITS } from "../../catalog/names";
import { prefixPaths } from "../../util/paths";
import { SECRET_MASK } from "../../util/text";
import { errorIf, rangeErrors, type ValidationError } from "../../validation/errors";
import { namespaceErrors, nodePlacementErrors, objectNameErrors } from "../../validation/kubernetes";
import { nameErrors } from "../../validation/names";
import { validation, type Validation } from "../../validation/validation";
import type { CacheSettings, DatasetCacheArgs, S3SourceArgs } from "./args";

/**
 * The arguments of `DatasetCache` that are known before any resource exists. Only the presence of `claimName` is
 * checked.
 */
export type DatasetCacheSettings = Omit<DatasetCacheArgs, "namespace" | "placement" | "workerPlacement">;

const S3_URL = /^s3:\/\/[a-z0-9.-]+(\/[\w.=-]+)*\/?$/;
const S3_ENDPOINT = /^https?:\/\/([\w.:-]+)\/?$/;
const NOT_ONE_SOURCE = "A cache needs exactly one source. Set either this or s3.";

export function validateDatasetCache(settings: DatasetCacheSettings): Validation {
  const { name, claimName, s3 } = settings;
  return validation([
    ...nameErrors(["name"], name, NAME_LIMITS.dataset),
    ...errorIf((claimName === undefined) === (s3 === undefined), ["claimName"], undefined, NOT_ONE_SOURCE),
    ...cacheSettingErrors(settings),
    ...rangeErrors(["workers"], settings.workers, { min: 1, max: 1000 }, "workers"),
    ...mountRootErrors(settings.mountRoot),
  ]);
}

/** Also checks what the platform takes from its other parts: the namespace, the claim and the placements. */
export function validateDatasetCacheArgs(args: DatasetCacheArgs): Validation {
  return validation([
    ...validateDatasetCache(args).errors,
    ...namespaceErrors(["namespace"], args.namespace),
    ...objectNameErrors(["claimName"], args.claimName, "PersistentVolumeClaim"),
    ...nodePlacementErrors(["placement"], args.placement),
    ...nodePlacementErrors(["workerPlacement"], args.workerPlacement),
  ]);
}

export function mountRootErrors(mountRoot: string | undefined): ValidationError[] {
  const message =
    "Expected an absolute path outside /var/lib/kubelet, in letters, digits, hyphens and underscores, without dots.";
  return errorIf(mountRoot !== undefined && !FLUID.mountRoot.test(mountRoot), ["mountRoot"], mountRoot, message);
}

function cacheSettingErrors({ s3, path, sizeGiB, syncIntervalMinutes }: CacheSettings): ValidationError[] {
  const notForS3 = "This applies only to a share. For S3, put the prefix in s3.url.";
  return [
    ...errorIf(path !== undefined && s3 !== undefined, ["path"], path, notForS3),
    ...(path === undefined ? [] : sourcePathErrors(path)),
    ...rangeErrors(["sizeGiB"], sizeGiB, { min: 1, max: 1_000_000 }, "GiB"),
    ...rangeErrors(["syncIntervalMinutes"], syncIntervalMinutes, { min: 1, max: 525_600 }, "minutes"),
    ...prefixPaths(["s3"], s3 ? s3Errors(s3) : []),
  ];
}

function sourcePathErrors(path: string): ValidationError[] {
  const isValid = /^(\/[\w.-]+)*\/?$/.test(path) && !path.split("/").includes("..");
  const message =
    "Expected an absolute path in letters, digits, dots, hyphens and underscores: Alluxio passes it through a shell.";
  return errorIf(!isValid, ["path"], path, message);
}

function s3Errors({ url, region, endpoint, credentialsSecretName }: S3SourceArgs): ValidationError[] {
  const isRegion = region === undefined || /^[\w-]+$/.test(region);
  const isEndpoint = endpoint === undefined || isHostAndPort(S3_ENDPOINT.exec(endpoint)?.[1] ?? "");
  const isSecretName = isSimpleName(credentialsSecretName) && !FLUID.unsupportedSecretName.test(credentialsSecretName);
  const notSecretName = "Expected the name of a Secret, of at most 42 characters and without dots.";
  return [
    ...errorIf(!S3_URL.test(url), ["url"], masked(url), "Expected s3://bucket/prefix, without spaces or credentials."),
    ...errorIf(!isRegion, ["region"], region, "Expected a region, such as eu-west-1."),
    ...errorIf(!isEndpoint, ["endpoint"], masked(endpoint), "Expected https://host or https://host:port."),
    ...errorIf(!isSecretName, ["credentialsSecretName"], credentialsSecretName, notSecretName),
  ];
}

/** A rejected URL may contain credentials, which the error must not show. */
function masked(url: string | undefined): string | undefined {
  return /[@?]/.test(url ?? "") ? SECRET_MASK : url;
}
