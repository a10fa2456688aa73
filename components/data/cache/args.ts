import type * as pulumi from "@pulumi/pulumi";
import type { NodePlacement } from "../../common/kubernetes";

/** The storage medium in which a dataset cache keeps its copy of the data. */
export enum CacheMedium {
  Ssd = "SSD",
  Memory = "Memory",
}

/** A dataset in Amazon S3, or in an S3-compatible object store. */
export interface S3SourceArgs {
  /** The bucket and an optional prefix, as `s3://bucket/prefix`. */
  url: string;
  /** The bucket's region, such as `eu-west-1`. Default: the region that the endpoint reports. */
  region?: string;
  /** The URL of an S3-compatible object store, such as `https://s3.example.org`. Default: Amazon S3. */
  endpoint?: string;
  /** The name of an existing Secret in the cluster's namespace, with the keys `accessKeyId` and `secretAccessKey`. */
  credentialsSecretName: string;
}

/**
 * The size and behavior of a dataset cache. Changing any setting except `prefetch` replaces the cache, which restarts
 * the login nodes and every worker.
 */
export interface CacheSettings {
  /** The S3 bucket to cache, as an alternative to a share. Default: none. */
  s3?: S3SourceArgs;
  /** The directory within the share to cache, such as `/reference`. Default: the whole share. */
  path?: string;
  /** The capacity of the cache in GiB, across all of its workers. */
  sizeGiB: number;
  /**
   * The storage medium of the cache. `SSD` is the node's OS disk, which is a local disk wherever the VM size allows it.
   * Default: `SSD`.
   */
  medium?: CacheMedium;
  /** The number of minutes after which the next access to a path checks the source for changes. Default: 10. */
  syncIntervalMinutes?: number;
  /** Whether to load all the data in the background right away, instead of when it is first read. Default: false. */
  prefetch?: boolean;
}

/** The arguments of `DatasetCache`. */
export interface DatasetCacheArgs extends CacheSettings {
  /** The name of the cache, from which the names of its Kubernetes objects are derived. */
  name: string;
  /** An existing Kubernetes namespace that allows privileged pods. */
  namespace: pulumi.Input<string>;
  /** The name of the PersistentVolumeClaim of the share to cache. Set either this or `s3`. */
  claimName?: pulumi.Input<string>;
  /** The number of Alluxio workers that hold the cached data, each on a different node. Default: 1. */
  workers?: number;
  /** The `mountRoot` of the `Fluid` component that serves this cache. Default: `/runtime-mnt`, as for `Fluid`. */
  mountRoot?: string;
  /**
   * The Kubernetes nodes on which the Alluxio master runs. They must stay up, so avoid Spot and autoscaled nodes.
   * Default: any node without a taint.
   */
  placement?: NodePlacement;
  /** The Kubernetes nodes on which the Alluxio workers run. Default: `placement`. */
  workerPlacement?: NodePlacement;
}
