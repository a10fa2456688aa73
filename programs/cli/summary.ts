import { SERVICE_POOL } from "../../components/catalog/aks";
import { sum } from "../../components/util/collections";
import type { RecordedResource } from "../offline/recording";
import { numberAt, textAt, valueAt } from "../offline/values";
import { summarizeShares, unencryptedMounts, type ShareSummary } from "./shares";
import { asPool, quotaOf, registrationsOf, sizeOfPool, type Quota } from "./subscription";

/** A figure while idle, and at full scale. */
export interface Span {
  alwaysOn: number;
  max: number;
}

export interface Compute {
  nodes: Span;
  cpus: Span;
  gpus: Span;
}

export interface PoolSummary extends Compute {
  name: string;
  vmSize: string;
  spot: boolean;
  /** False for the pools that run AKS's own pods, the control plane and the databases. */
  runsJobs: boolean;
}

export interface DatabaseSummary {
  name: string;
  engine: string;
  servers: number;
  /** Of each server, as Kubernetes quantities. */
  memory: string;
  disk: string;
}

/** What a plan comes to, worked out from its resources. */
export interface Summary {
  pools: PoolSummary[];
  /** The sum over the pools that run jobs. */
  workers: Compute;
  /** What the subscription must allow in the region. */
  quota: Quota[];
  /** The resource providers and features that the subscription must have registered. */
  registrations: string[];
  shares: ShareSummary[];
  /** The shares that Kubernetes mounts without TLS. */
  unencryptedMounts: string[];
  databases: DatabaseSummary[];
  resourceCounts: { azure: number; kubernetes: number; helmReleases: number; other: number; protected: number };
}

export const HELM_RELEASE = "kubernetes:helm.sh/v3:Release";

const NO_DISK = "node-local";

export function summarize(resources: readonly RecordedResource[]): Summary {
  const inputsOf = (type: string): unknown[] =>
    resources.filter((resource) => resource.type === type).map(({ inputs }) => inputs);
  const profiles = [
    ...inputsOf("azure-native:containerservice:ManagedCluster").flatMap(
      (cluster) => valueAt(cluster, "agentPoolProfiles") ?? [],
    ),
    ...inputsOf("azure-native:containerservice:AgentPool"),
  ];
  const pools = profiles.map(summarizePool);
  const total = (figure: keyof Compute): Span => {
    const spans = pools.filter(({ runsJobs }) => runsJobs).map((pool) => pool[figure]);
    return { alwaysOn: sum(spans.map(({ alwaysOn }) => alwaysOn)), max: sum(spans.map(({ max }) => max)) };
  };
  return {
    pools,
    workers: { nodes: total("nodes"), cpus: total("cpus"), gpus: total("gpus") },
    quota: quotaOf([...profiles, ...inputsOf("azure-native:compute:VirtualMachine").map(asPool)]),
    registrations: registrationsOf(resources, profiles),
    shares: summarizeShares(inputsOf),
    unencryptedMounts: unencryptedMounts(inputsOf("kubernetes:core/v1:PersistentVolume")),
    databases: [
      ...inputsOf("kubernetes:k8s.mariadb.com/v1alpha1:MariaDB").map(summarizeMariaDb),
      ...inputsOf("kubernetes:clickhouse.altinity.com/v1:ClickHouseInstallation").map(summarizeClickHouse),
    ],
    resourceCounts: countResources(resources.filter(({ custom }) => custom)),
  };
}

function summarizePool(pool: unknown): PoolSummary {
  const name = textAt(pool, "agentPoolName") ?? textAt(pool, "name") ?? "";
  const vmSize = textAt(pool, "vmSize") ?? "";
  const count = numberAt(pool, "count") ?? 0;
  // In an existing cluster its name may have a prefix.
  const isServicePool = name.endsWith(SERVICE_POOL) && valueAt(pool, "nodeTaints") === undefined;
  const times = (perNode = 0): Span => ({
    alwaysOn: perNode * (numberAt(pool, "minCount") ?? count),
    max: perNode * (numberAt(pool, "maxCount") ?? count),
  });
  return {
    name,
    vmSize,
    spot: textAt(pool, "scaleSetPriority") === "Spot",
    runsJobs: textAt(pool, "mode") !== "System" && !isServicePool,
    nodes: times(1),
    cpus: times(sizeOfPool(pool)?.vCpus),
    gpus: times(sizeOfPool(pool)?.gpus),
  };
}

function summarizeMariaDb(server: unknown): DatabaseSummary {
  return {
    name: textAt(server, "metadata.name") ?? "",
    engine: "MariaDB",
    servers: numberAt(server, "spec.replicas") ?? 1,
    memory: textAt(server, "spec.resources.limits.memory") ?? "",
    disk: textAt(server, "spec.storage.size") ?? NO_DISK,
  };
}

function summarizeClickHouse(installation: unknown): DatabaseSummary {
  const layout = valueAt(installation, "spec.configuration.clusters.0.layout");
  const templates = valueAt(installation, "spec.templates");
  return {
    name: textAt(installation, "metadata.name") ?? "",
    engine: "ClickHouse",
    servers: (numberAt(layout, "shardsCount") ?? 1) * (numberAt(layout, "replicasCount") ?? 1),
    memory: textAt(templates, "podTemplates.0.spec.containers.0.resources.limits.memory") ?? "",
    disk: textAt(templates, "volumeClaimTemplates.0.spec.resources.requests.storage") ?? NO_DISK,
  };
}

function countResources(resources: readonly RecordedResource[]): Summary["resourceCounts"] {
  const count = (prefix: string): number => resources.filter(({ type }) => type.startsWith(prefix)).length;
  const [azure, inKubernetes, helmReleases] = [count("azure-native:"), count("kubernetes:"), count(HELM_RELEASE)];
  return {
    azure,
    kubernetes: inKubernetes - helmReleases,
    helmReleases,
    other: resources.length - azure - inKubernetes,
    protected: resources.filter(({ protect }) => protect).length,
  };
}
