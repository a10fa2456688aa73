import type { ChartArgs } from "../common/helm";

/** The ClickHouse operator's chart. */
export interface ClickHouseOperatorSettings extends ChartArgs {
  /** The names of other platforms in this Kubernetes cluster, for it to serve too. Default: none. */
  alsoServes?: string[];
}

/** The operators' Helm charts. */
export interface OperatorSettings {
  /** cert-manager. */
  certManager?: ChartArgs;
  /** OpenKruise. */
  kruise?: ChartArgs;
  /** Soperator. */
  soperator?: ChartArgs;
  /** NVIDIA's GPU Operator, which is installed when a node set has GPUs. */
  gpu?: ChartArgs;
  /** NVIDIA's Network Operator, which is installed when a node set has InfiniBand. */
  network?: ChartArgs;
  /** Node Feature Discovery, which is installed with either of the two. */
  featureDiscovery?: ChartArgs;
  /** mariadb-operator. */
  mariadb?: ChartArgs;
  /** Altinity's ClickHouse operator. */
  clickhouse?: ClickHouseOperatorSettings;
  /** Fluid, which is installed when there is a dataset cache. */
  fluid?: ChartArgs;
  /** The Prometheus operator's definitions, which are installed with `monitoring.exporter`. */
  prometheusCrds?: ChartArgs;
}

/** What a Kubernetes cluster has only once, however many platforms run in it. */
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
}
