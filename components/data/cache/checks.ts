import { FLUID } from "../../catalog/fluid";
import { isSimpleName, NAME_LIMITS } from "../../catalog/names";
import { prefixPaths } from "../../util/paths";
import { SECRET_MASK } from "../../util/text";
import { errorIf, rangeErrors, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import type { CacheSettings, DatasetCacheArgs, S3SourceArgs } from "./args";

export function mountRootErrors(mountRoot: string | undefined): ValidationError[] {
  const rule =
    "Give an absolute path outside /var/lib/kubelet, in letters, digits, hyphens and underscores, without dots.";
  return errorIf(mountRoot !== undefined && !FLUID.mountRoot.test(mountRoot), ["mountRoot"], mountRoot, rule);
}

/** `shareKey` is what the caller calls the other source. */
export function cacheErrors(name: string, cache: CacheSettings, share: unknown, shareKey: string): ValidationError[] {
  const { s3, path } = cache;
  const notPath =
    "Give an absolute path in letters, digits, dots, hyphens and underscores: Alluxio passes it through a shell.";
  const isPath = (text: string): boolean => /^(\/[\w.-]+)*\/?$/.test(text) && !text.split("/").includes("..");
  return [
    ...nameErrors([], name, NAME_LIMITS.dataset),
    ...errorIf((share === undefined) === (s3 === undefined), [shareKey], undefined, `Give either ${shareKey} or s3.`),
    ...errorIf(
      path !== undefined && s3 !== undefined,
      ["path"],
      path,
      "This is for a share. Put the prefix in s3.url.",
    ),
    ...errorIf(path !== undefined && !isPath(path), ["path"], path, notPath),
    ...rangeErrors(["sizeGiB"], cache.sizeGiB, { min: 1, max: 1_000_000 }, "GiB"),
    ...rangeErrors(["syncIntervalMinutes"], cache.syncIntervalMinutes, { min: 1, max: 525_600 }, "minutes"),
    ...prefixPaths(["s3"], s3 ? s3Errors(s3) : []),
  ];
}

export function datasetCacheErrors(args: DatasetCacheArgs): ValidationError[] {
  return [
    ...cacheErrors(args.name, args, args.claimName, "claimName").map((found) => ({
      ...found,
      path: found.path.length > 0 ? found.path : ["name"],
    })),
    ...rangeErrors(["workers"], args.workers, { min: 1, max: 1000 }, "workers"),
    ...mountRootErrors(args.mountRoot),
  ];
}

function s3Errors({ url, region, endpoint, credentialsSecretName: secret }: S3SourceArgs): ValidationError[] {
  // An address that is refused may have credentials in it.
  const shown = (address: string | undefined): unknown => (/[@?]/.test(address ?? "") ? SECRET_MASK : address);
  const isEndpoint = endpoint === undefined || /^https?:\/\/[\w.-]+(:\d+)?\/?$/.test(endpoint);
  const isSecretName = isSimpleName(secret) && !FLUID.unfitSecretName.test(secret);
  return [
    ...errorIf(
      !/^s3:\/\/[a-z0-9.-]+(\/[\w.=-]+)*\/?$/.test(url),
      ["url"],
      shown(url),
      "Give s3://bucket/prefix, without blanks or credentials.",
    ),
    ...errorIf(
      region !== undefined && !/^[\w-]+$/.test(region),
      ["region"],
      region,
      "Give a region, such as eu-west-1.",
    ),
    ...errorIf(!isEndpoint, ["endpoint"], shown(endpoint), "Give https://host, with a port if need be."),
    ...errorIf(
      !isSecretName,
      ["credentialsSecretName"],
      secret,
      "Give a Secret's name of at most 42 characters, without dots.",
    ),
  ];
}
