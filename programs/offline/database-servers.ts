import { numberAt, textAt, valueAt } from "./values";

/** The servers of a MariaDB or a ClickHouseInstallation, as its manifest declares them. */
export interface DatabaseServers {
  readonly shards: number;
  readonly replicas: number;
  /** The memory limit of each server, as a Kubernetes quantity. */
  readonly memory?: string;
  /** The size of each server's volume. It is absent if the data lies on the node. */
  readonly disk?: string;
}

export function mariaDbServers(manifest: unknown): DatabaseServers {
  return {
    shards: 1,
    replicas: numberAt(manifest, "spec.replicas") ?? 1,
    memory: textAt(manifest, "spec.resources.limits.memory"),
    disk: textAt(manifest, "spec.storage.size"),
  };
}

export function clickHouseServers(manifest: unknown): DatabaseServers {
  const layout = valueAt(manifest, "spec.configuration.clusters.0.layout");
  const templates = valueAt(manifest, "spec.templates");
  return {
    shards: numberAt(layout, "shardsCount") ?? 1,
    replicas: numberAt(layout, "replicasCount") ?? 1,
    memory: textAt(templates, "podTemplates.0.spec.containers.0.resources.limits.memory"),
    disk: textAt(templates, "volumeClaimTemplates.0.spec.resources.requests.storage"),
  };
}
