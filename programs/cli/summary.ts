import { TOKENS } from "../../components/catalog/resource-types";
import { sum } from "../../components/util/collections";
import { clickHouseServers, mariaDbServers, type DatabaseServers } from "../offline/database-servers";
import { asPool, nodePoolsOf, type NodePool } from "../offline/node-pools";
import type { RecordedResource } from "../offline/recording";
import { textAt } from "../offline/values";
import { summarizeShares, unencryptedMounts, type ShareSummary } from "./shares";
import { quotaOf, registrationsOf, type Quota } from "./subscription";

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

/** The capacity that a plan provides, and what it needs of the subscription. */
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

const NO_DISK = "node-local";

export function summarize(resources: readonly RecordedResource[]): Summary {
  const inputsOf = (type: string): unknown[] =>
    resources.filter((resource) => resource.type === type).map(({ inputs }) => inputs);
  const nodePools = nodePoolsOf(resources);
  const pools = nodePools.map(summarizePool);
  const total = (figure: keyof Compute): Span => {
    const spans = pools.filter(({ runsJobs }) => runsJobs).map((pool) => pool[figure]);
    return { alwaysOn: sum(spans.map(({ alwaysOn }) => alwaysOn)), max: sum(spans.map(({ max }) => max)) };
  };
  return {
    pools,
    workers: { nodes: total("nodes"), cpus: total("cpus"), gpus: total("gpus") },
    quota: quotaOf([...nodePools, ...inputsOf(TOKENS.VirtualMachine).map(asPool)]),
    registrations: registrationsOf(resources, nodePools),
    shares: summarizeShares(inputsOf),
    unencryptedMounts: unencryptedMounts(resources),
    databases: [
      ...inputsOf(TOKENS.MariaDb).map((each) => summarizeDatabase("MariaDB", each, mariaDbServers(each))),
      ...inputsOf(TOKENS.ClickHouse).map((each) => summarizeDatabase("ClickHouse", each, clickHouseServers(each))),
    ],
    resourceCounts: countResources(resources.filter(({ custom }) => custom)),
  };
}

function summarizePool({ name, vmSize, size, spot, runsJobs, minNodes, maxNodes }: NodePool): PoolSummary {
  const times = (perNode = 0): Span => ({ alwaysOn: perNode * minNodes, max: perNode * maxNodes });
  return { name, vmSize, spot, runsJobs, nodes: times(1), cpus: times(size?.vCpus), gpus: times(size?.gpus) };
}

function summarizeDatabase(engine: string, manifest: unknown, servers: DatabaseServers): DatabaseSummary {
  const { shards, replicas, memory = "", disk = NO_DISK } = servers;
  return { name: textAt(manifest, "metadata.name") ?? "", engine, servers: shards * replicas, memory, disk };
}

function countResources(resources: readonly RecordedResource[]): Summary["resourceCounts"] {
  const count = (prefix: string): number => resources.filter(({ type }) => type.startsWith(prefix)).length;
  const azure = count("azure-native:");
  const inKubernetes = count("kubernetes:");
  const helmReleases = count(TOKENS.Release);
  return {
    azure,
    kubernetes: inKubernetes - helmReleases,
    helmReleases,
    other: resources.length - azure - inKubernetes,
    protected: resources.filter(({ protect }) => protect).length,
  };
}
