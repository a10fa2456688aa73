/** The Kubernetes minor versions that this release accepts. AKS decides which of them a region offers. */
export const KUBERNETES = {
  defaultVersion: "1.36",
  oldestMinor: 33,
  /** The newest that AKS is expected to offer while this release is current. */
  newestExpectedMinor: 37,
  /** Kubernetes has three releases a year, so this is two years after the default. */
  newestMinor: 42,
} as const;

export const DEFAULT_SLURM_VERSION = "25.11.3";

/** Each Slurm version, and the Soperator release that builds its images. */
export const SOPERATOR_BY_SLURM_VERSION: Readonly<Record<string, string>> = { "25.11.3": "4.1.7" };

export const SOPERATOR_REGISTRY = "cr.eu-north1.nebius.cloud/soperator";

/** The jail is populated only once, so this default does not follow `DEFAULT_SLURM_VERSION`. */
export const DEFAULT_JAIL_VERSION = "25.11.3";

export const SSSD_TAG = "2.9.4-1-63";

/** The CUDA release in the jail; there is no jail image without one. */
export const JAIL_CUDA_VERSION = "12.9.0";

const CLICKHOUSE_VERSION = "26.3.32.14";

export const IMAGES = {
  mariadb: "docker.io/library/mariadb:11.8.8",
  clickhouse: `clickhouse/clickhouse-server:${CLICKHOUSE_VERSION}`,
  clickhouseKeeper: `clickhouse/clickhouse-keeper:${CLICKHOUSE_VERSION}`,
  azureCli: "mcr.microsoft.com/azure-cli:2.91.0",
  shell: "mcr.microsoft.com/azurelinux/busybox:1.36",
} as const;

/** All workers share the driver's libraries through the jail, so this must not follow the GPU Operator's default. */
export const GPU_DRIVER_VERSION = "580.126.20";

/** The InfiniBand driver that matches the pinned version of the Network Operator. */
export const INFINIBAND_DRIVER = {
  repository: "nvcr.io/nvidia/mellanox",
  image: "doca-driver",
  version: "doca3.4.0-26.04-0.8.6.0-0",
} as const;

/** Soperator's CRD chart, which we do not install: after `lastThatFits`, its release is too large for Helm's Secret. */
export const SOPERATOR_CRD_CHART = { name: "helm-soperator-crds", lastThatFits: "1.22.4" } as const;
