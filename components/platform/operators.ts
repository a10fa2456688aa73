// The platform's side of each row in catalog/operators.ts: its settings, when it is needed, and its component.
import type * as pulumi from "@pulumi/pulumi";
import type { ChartOperatorKey, OperatorKey } from "../catalog/operators";
import type { ChartArgs } from "../common/helm";
import type { Options } from "../common/options";
import { ClickHouseOperator, Fluid, MariaDbOperator } from "../data";
import { sizeOf } from "../sizing/hardware";
import {
  CertManager,
  FeatureDiscovery,
  GpuOperator,
  Kruise,
  NetworkOperator,
  PrometheusCrds,
  Soperator,
} from "../slurm";
import { csiDriversFor, LustreDriver } from "../storage";
import type { PlatformSettings } from "./settings";

/** The Helm chart of the ClickHouse operator, and the namespaces that the operator watches. */
export interface ClickHouseOperatorSettings extends ChartArgs {
  /**
   * The names of other platforms in the same Kubernetes cluster. This operator also manages their ClickHouse databases.
   * Default: none.
   */
  alsoServes?: string[];
}

/** Overrides for the Helm chart of each operator that the platform installs. */
export interface OperatorSettings {
  /** The Helm chart of cert-manager. */
  certManager?: ChartArgs;
  /** The Helm chart of OpenKruise. */
  kruise?: ChartArgs;
  /** The Helm chart of Soperator. */
  soperator?: ChartArgs;
  /** The Helm chart of NVIDIA's GPU Operator, which is installed when a node set has GPUs. */
  gpu?: ChartArgs;
  /** The Helm chart of NVIDIA's Network Operator, which is installed when a node set has InfiniBand. */
  network?: ChartArgs;
  /** The Helm chart of Node Feature Discovery, which is installed when a node set has GPUs or InfiniBand. */
  featureDiscovery?: ChartArgs;
  /** The Helm chart of mariadb-operator, which is installed unless `accounting.external` is set. */
  mariadb?: ChartArgs;
  /** The Helm chart of Altinity's ClickHouse operator, which is installed unless `analytics.enabled` is false. */
  clickhouse?: ClickHouseOperatorSettings;
  /** The Helm chart of Fluid, which is installed when there is a dataset cache. */
  fluid?: ChartArgs;
  /** The Helm chart of the Prometheus operator's CRDs, which are installed when `monitoring.exporter` is true. */
  prometheusCrds?: ChartArgs;
}

/**
 * An operator, a driver or a set of CRDs that is installed once per Kubernetes cluster, and shared by all the platforms
 * in it.
 */
export enum ClusterService {
  CertManager = "certManager",
  Kruise = "kruise",
  Soperator = "soperator",
  Gpu = "gpu",
  Network = "network",
  FeatureDiscovery = "featureDiscovery",
  MariaDb = "mariadb",
  ClickHouse = "clickhouse",
  Fluid = "fluid",
  LustreDriver = "lustreDriver",
  PrometheusCrds = "prometheusCrds",
}

type Subset<Part extends Whole, Whole> = [Part, Whole];

/** Pulumi's schema analyzer needs both types written out. This compiles only if they have the table's keys. */
export type KeysMatchTable = [
  Subset<ChartOperatorKey, keyof OperatorSettings>,
  Subset<keyof OperatorSettings, ChartOperatorKey>,
  Subset<OperatorKey, `${ClusterService}`>,
  Subset<`${ClusterService}`, OperatorKey>,
];

interface PlatformOperator {
  /** The end of its component's name, and so part of the URNs. */
  readonly suffix: string;
  readonly isNeeded: (settings: PlatformSettings) => boolean;
  readonly create: (name: string, settings: PlatformSettings, options: Options) => pulumi.Resource;
  /** The key of `existing.cluster` that names the namespace of an existing installation. */
  readonly namespaceKey?: `${"mariadb" | "clickhouse"}OperatorNamespace`;
}

/** The operators that the Slurm cluster waits for. */
export const SLURM_OPERATORS: readonly OperatorKey[] = ["soperator", "gpu", "network"];

export const PLATFORM_OPERATORS: Readonly<Record<OperatorKey, PlatformOperator>> = {
  certManager: {
    suffix: "cert-manager",
    isNeeded: () => true,
    create: (name, settings, options) =>
      new CertManager(name, { ...chartArgs(settings, "certManager"), protectData: settings.protectData }, options),
  },
  kruise: {
    suffix: "kruise",
    isNeeded: () => true,
    create: (name, settings, options) => new Kruise(name, chartArgs(settings, "kruise"), options),
  },
  prometheusCrds: {
    suffix: "prometheus-crds",
    isNeeded: ({ monitoring: { exporter = false, prometheusInstalled } }) => exporter && !prometheusInstalled,
    create: (name, settings, options) => new PrometheusCrds(name, chartArgs(settings, "prometheusCrds"), options),
  },
  soperator: {
    suffix: "soperator",
    isNeeded: () => true,
    create: (name, settings, options) =>
      new Soperator(name, { ...chartArgs(settings, "soperator"), prometheus: settings.monitoring.exporter }, options),
  },
  // As a subchart, it would pass from one of NVIDIA's operators to the other as node sets come and go.
  featureDiscovery: {
    suffix: "feature-discovery",
    isNeeded: (settings) => hasGpus(settings) || hasInfiniband(settings),
    create: (name, settings, options) => new FeatureDiscovery(name, chartArgs(settings, "featureDiscovery"), options),
  },
  gpu: {
    suffix: "gpu-operator",
    isNeeded: hasGpus,
    create: (name, settings, options) => {
      const peerMemory = allGpusHaveInfiniband(settings);
      const args = { ...chartArgs(settings, "gpu"), peerMemory, prometheus: settings.monitoring.exporter };
      return new GpuOperator(name, args, options);
    },
  },
  network: {
    suffix: "network-operator",
    isNeeded: hasInfiniband,
    create: (name, settings, options) => new NetworkOperator(name, chartArgs(settings, "network"), options),
  },
  mariadb: {
    suffix: "mariadb-operator",
    isNeeded: ({ accounting }) => !accounting.external,
    create: (name, settings, options) =>
      new MariaDbOperator(name, { ...chartArgs(settings, "mariadb"), protectData: settings.protectData }, options),
    namespaceKey: "mariadbOperatorNamespace",
  },
  clickhouse: {
    suffix: "clickhouse-operator",
    isNeeded: ({ analytics }) => analytics.enabled === true,
    create: (name, settings, options) => {
      const watchNamespaces = [settings.name, ...(settings.operators.clickhouse?.alsoServes ?? [])];
      const passwordVersion = settings.analytics.passwordVersions?.operator;
      const args = { ...chartArgs(settings, "clickhouse"), watchNamespaces, passwordVersion };
      return new ClickHouseOperator(name, args, options);
    },
    namespaceKey: "clickhouseOperatorNamespace",
  },
  fluid: {
    suffix: "fluid",
    isNeeded: ({ cache }) => Object.keys(cache.datasets ?? {}).length > 0,
    create: (name, settings, options) =>
      new Fluid(name, { ...chartArgs(settings, "fluid"), mountRoot: settings.cache.mountRoot }, options),
  },
  lustreDriver: {
    suffix: "lustre-driver",
    isNeeded: ({ shares }) => csiDriversFor(shares).includes("lustreDriver"),
    create: (name, { mirror, lustreDriver }, options) =>
      new LustreDriver(name, { registry: mirror.images, ...lustreDriver }, options),
  },
};

function chartArgs({ mirror, operators }: PlatformSettings, key: ChartOperatorKey): ChartArgs {
  const { repository = mirror.charts, registry = mirror.images, values } = operators[key] ?? {};
  return { repository, registry, values };
}

function hasGpus({ nodeSets }: PlatformSettings): boolean {
  return Object.values(nodeSets).some((set) => sizeOf(set).gpus > 0);
}

function hasInfiniband({ nodeSets }: PlatformSettings): boolean {
  return Object.values(nodeSets).some((set) => sizeOf(set).infinibandLinks > 0);
}

function allGpusHaveInfiniband({ nodeSets }: PlatformSettings): boolean {
  const sizes = Object.values(nodeSets).map(sizeOf);
  return sizes.every(({ gpus, infinibandLinks }) => gpus === 0 || infinibandLinks > 0);
}
