// Installs what a Kubernetes cluster has only once. Each function returns what the users of that must wait for.
import type * as pulumi from "@pulumi/pulumi";
import { sizeOf } from "../catalog/hardware";
import type { ChartArgs } from "../common/helm";
import { dependingOn } from "../common/options";
import { MariaDbOperator } from "../data/accounting/mariadb-operator";
import { ClickHouseOperator } from "../data/analytics/clickhouse-operator";
import { Fluid } from "../data/cache/fluid";
import { CertManager } from "../slurm/operators/cert-manager";
import { FeatureDiscovery } from "../slurm/operators/feature-discovery";
import { GpuOperator } from "../slurm/operators/gpu-operator";
import { Kruise } from "../slurm/operators/kruise";
import { NetworkOperator } from "../slurm/operators/network-operator";
import { PrometheusDefinitions } from "../slurm/operators/prometheus-definitions";
import { Soperator } from "../slurm/operators/soperator";
import { LustreDriver } from "../storage/lustre-driver";
import type { Context } from "./context";
import { ClusterService, type OperatorSettings } from "./operator-args";
import type { PlatformSettings } from "./settings";

function chartOf({ mirror, operators }: PlatformSettings, key: keyof OperatorSettings): ChartArgs {
  return { repository: mirror.charts, registry: mirror.images, ...operators[key] };
}

function unlessInstalled<T>({ existing }: PlatformSettings, service: ClusterService, install: () => T): T[] {
  return existing.cluster?.installed?.includes(service) ? [] : [install()];
}

export function installCertManager({ name, settings, options }: Context): pulumi.Resource[] {
  const args = { ...chartOf(settings, "certManager"), protectData: settings.protectData };
  return unlessInstalled(
    settings,
    ClusterService.CertManager,
    () => new CertManager(`${name}-cert-manager`, args, options),
  );
}

export function installSoperator(
  { name, settings, options }: Context,
  certManager: pulumi.Resource[],
): pulumi.Resource[] {
  const { exporter: prometheus, prometheusInstalled } = settings.monitoring;
  // While Kruise starts, its webhook admits no pod, and cert-manager's install would stall.
  const kruise = unlessInstalled(
    settings,
    ClusterService.Kruise,
    () => new Kruise(`${name}-kruise`, chartOf(settings, "kruise"), dependingOn(options, ...certManager)),
  );
  const definitions =
    prometheus && !prometheusInstalled
      ? [new PrometheusDefinitions(`${name}-prometheus-crds`, chartOf(settings, "prometheusCrds"), options)]
      : [];
  const needs = [...certManager, ...kruise, ...definitions];
  const args = { ...chartOf(settings, "soperator"), prometheus };
  const soperator = unlessInstalled(
    settings,
    ClusterService.Soperator,
    () => new Soperator(`${name}-soperator`, args, dependingOn(options, ...needs)),
  );
  return soperator.length > 0 ? soperator : needs;
}

export function installDrivers({ name, settings, options }: Context): pulumi.Resource[] {
  const sizes = Object.values(settings.nodeSets).map(sizeOf);
  const withGpus = sizes.filter(({ gpus }) => gpus > 0);
  const hasInfiniband = sizes.some(({ infinibandLinks }) => infinibandLinks > 0);
  if (withGpus.length === 0 && !hasInfiniband) return [];

  // A release of its own, so that it does not pass from one operator to the other as node sets come and go.
  const discovery = unlessInstalled(
    settings,
    ClusterService.FeatureDiscovery,
    () => new FeatureDiscovery(`${name}-feature-discovery`, chartOf(settings, "featureDiscovery"), options),
  );
  const labelled = dependingOn(options, ...discovery);
  const peerMemory = withGpus.every(({ infinibandLinks }) => infinibandLinks > 0);
  const gpu = (): pulumi.Resource =>
    new GpuOperator(`${name}-gpu-operator`, { ...chartOf(settings, "gpu"), peerMemory }, labelled);
  const network = (): pulumi.Resource =>
    new NetworkOperator(`${name}-network-operator`, chartOf(settings, "network"), labelled);
  return [
    ...(withGpus.length > 0 ? unlessInstalled(settings, ClusterService.Gpu, gpu) : []),
    ...(hasInfiniband ? unlessInstalled(settings, ClusterService.Network, network) : []),
  ];
}

export function installMariaDbOperator({ name, settings, options }: Context): pulumi.Resource[] {
  const args = { ...chartOf(settings, "mariadb"), protectData: settings.protectData };
  return unlessInstalled(
    settings,
    ClusterService.MariaDb,
    () => new MariaDbOperator(`${name}-mariadb-operator`, args, options),
  );
}

export function installClickHouseOperator({ name, settings, options }: Context): ClickHouseOperator[] {
  const args = {
    ...chartOf(settings, "clickhouse"),
    watchNamespaces: [settings.name, ...(settings.operators.clickhouse?.alsoServes ?? [])],
    passwordVersion: settings.analytics.passwordVersions?.operator,
  };
  return unlessInstalled(
    settings,
    ClusterService.ClickHouse,
    () => new ClickHouseOperator(`${name}-clickhouse-operator`, args, options),
  );
}

export function installFluid({ name, settings, options }: Context): pulumi.Resource[] {
  const args = { ...chartOf(settings, "fluid"), mountRoot: settings.cache.mountRoot };
  return unlessInstalled(settings, ClusterService.Fluid, () => new Fluid(`${name}-fluid`, args, options));
}

export function installLustreDriver({ name, settings, options }: Context): pulumi.Resource[] {
  const args = { registry: settings.mirror.images, ...settings.lustreDriver };
  return unlessInstalled(
    settings,
    ClusterService.LustreDriver,
    () => new LustreDriver(`${name}-lustre-driver`, args, options),
  );
}
