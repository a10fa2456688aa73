import { azure, helmRelease, kubernetes, resource } from "./support";

/** Builds an object from dotted paths, in which a number is a list index. An undefined value is left out. */
export function expand(valuesByPath) {
  const root = {};
  for (const [path, value] of Object.entries(valuesByPath)) {
    const keys = path.split(".");
    const parent = keys
      .slice(0, -1)
      .reduce((object, key, index) => (object[key] ??= /^\d+$/.test(keys[index + 1]) ? [] : {}), root);
    if (value !== undefined) parent[keys[keys.length - 1]] = structuredClone(value);
  }
  return root;
}

const API_VERSIONS = {
  SlurmCluster: "slurm.nebius.ai/v1",
  NodeSet: "slurm.nebius.ai/v1alpha1",
  NodeConfigurator: "slurm.nebius.ai/v1alpha1",
  NicClusterPolicy: "mellanox.com/v1alpha1",
  MariaDB: "k8s.mariadb.com/v1alpha1",
  Database: "k8s.mariadb.com/v1alpha1",
  User: "k8s.mariadb.com/v1alpha1",
  Grant: "k8s.mariadb.com/v1alpha1",
  Backup: "k8s.mariadb.com/v1alpha1",
  PhysicalBackup: "k8s.mariadb.com/v1alpha1",
  ClickHouseInstallation: "clickhouse.altinity.com/v1",
  ClickHouseKeeperInstallation: "clickhouse-keeper.altinity.com/v1",
  Dataset: "data.fluid.io/v1alpha1",
  AlluxioRuntime: "data.fluid.io/v1alpha1",
  DataLoad: "data.fluid.io/v1alpha1",
  Deployment: "apps/v1",
  DaemonSet: "apps/v1",
  Job: "batch/v1",
  StorageClass: "storage.k8s.io/v1",
  Role: "rbac.authorization.k8s.io/v1",
  ClusterRole: "rbac.authorization.k8s.io/v1",
  RoleBinding: "rbac.authorization.k8s.io/v1",
};

/** A Kubernetes object with fields at dotted paths. A kind that is not listed above is in the core API group. */
export function object(kind, fields = {}, options = {}) {
  return kubernetes(API_VERSIONS[kind] ?? "v1", kind, expand(fields), options);
}

/** An Azure Native resource with inputs at dotted paths. */
export function azureResource(type, fields = {}, options = {}) {
  return azure(type, expand(fields), options);
}

export function aksCluster(fields = {}, options = {}) {
  return azureResource("containerservice:ManagedCluster", fields, options);
}

export function agentPool(fields = {}, options = {}) {
  return azureResource("containerservice:AgentPool", { agentPoolName: "pool", ...fields }, options);
}

/** The node selector that picks the default `agentPool`. */
export const ON_POOL = { "kubernetes.azure.com/agentpool": "pool" };

/** The ways to declare a node pool, each with the path to the pool's settings. */
export const POOL_FORMS = [
  { form: "an AgentPool", pool: agentPool, at: "" },
  {
    form: "an inline node pool",
    pool: (fields) => aksCluster({ "agentPoolProfiles.0": expand({ name: "pool", ...fields }) }),
    at: "agentPoolProfiles.0.",
  },
];

/** The ways to install a Helm chart. */
export const HELM_FORMS = [
  { form: "a Release", helm: (fields) => helmRelease(expand(fields)) },
  { form: "a Chart", helm: (fields) => resource("kubernetes:helm.sh/v4:Chart", expand(fields)) },
];

export const CLICKHOUSE_KINDS = ["ClickHouseInstallation", "ClickHouseKeeperInstallation"];

export function words(text) {
  return text.trim().split(/\s+/);
}
