import type * as pulumi from "@pulumi/pulumi";
import { DISPOSABLE_DATA } from "../catalog/databases";
import type { NodePlacement } from "../common/kubernetes";
import type { RegistryArgs } from "../common/mirror";
import type { ProtectionArgs } from "../common/options";
import { resourceList, type Capacity } from "../util/capacity";
import { prefixPaths } from "../util/paths";
import { rangeErrors, type ValidationError } from "../validation/errors";
import { namespaceErrors, nodePlacementErrors } from "../validation/kubernetes";
import { registryErrors } from "../validation/registry";
import { databaseStorageErrors, isNodeLocal, storageSize, type DatabaseStorageArgs } from "./disks";
import { clientErrors, type DatabaseClient } from "./network-policy";

/** The settings that the accounting and analytics databases have in common. */
export interface DatabaseSettings {
  /**
   * The memory of each database server in GiB, from which its tuning is derived. Changing it restarts the servers.
   * Default: 8.
   */
  memoryGiB?: number;
  /** The volume in which each database server keeps its data. */
  storage?: DatabaseStorageArgs;
  /** Additional pods that the database's NetworkPolicy allows to connect. Default: none. */
  clients?: DatabaseClient[];
}

/** The name and location of a database in Kubernetes. */
export interface DatabaseScope extends ProtectionArgs, RegistryArgs {
  /** The name of the database in Kubernetes. Changing it replaces the database. */
  name: string;
  /** The existing Kubernetes namespace in which the database runs. */
  namespace: pulumi.Input<string>;
  /** The Kubernetes nodes on which the database runs. Default: any node without a taint. */
  placement?: NodePlacement;
  /**
   * The namespace of the database's operator, which the NetworkPolicy allows to connect. Default: the namespace that
   * this package's operator component uses.
   */
  operatorNamespace?: pulumi.Input<string>;
}

export interface ContainerResources {
  requests: Record<string, string>;
  limits: Record<string, string>;
}

export function serverCapacity({ memoryGiB = 8 }: DatabaseSettings): Capacity {
  return { milliCpus: 1000, memoryMiB: memoryGiB * 1024 };
}

/** Sets no CPU limit, so that a container can use its node's spare CPU time. */
export function containerResources(capacity: Capacity): ContainerResources {
  const requests = resourceList(capacity);
  return { requests, limits: { memory: requests.memory } };
}

export function serverResources(settings: DatabaseSettings): ContainerResources {
  const { requests, limits } = containerResources(serverCapacity(settings));
  const onNode = isNodeLocal(settings.storage) && { "ephemeral-storage": storageSize(settings.storage) };
  return { requests: { ...requests, ...onNode }, limits: { ...limits, ...onNode } };
}

/** Tells the policies that node-local storage was chosen on purpose. */
export function storageAnnotations({ storage }: DatabaseSettings): Record<string, string> {
  return isNodeLocal(storage) ? { [DISPOSABLE_DATA]: "true" } : {};
}

/** Checks the settings that both databases have. */
export function serverErrors(
  settings: DatabaseSettings & RegistryArgs,
  minMemoryGiB: number,
  servers: number,
): ValidationError[] {
  return [
    ...rangeErrors(["memoryGiB"], settings.memoryGiB, { min: minMemoryGiB, max: 1024 }, "GiB"),
    ...prefixPaths(["storage"], databaseStorageErrors(settings.storage ?? {}, servers)),
    ...prefixPaths(["clients"], clientErrors(settings.clients ?? [])),
    ...registryErrors(settings.registry),
  ];
}

/** Checks where a database runs, which the platform takes from its other parts. */
export function clusterErrors(args: {
  namespace: unknown;
  operatorNamespace?: unknown;
  placement?: NodePlacement;
}): ValidationError[] {
  return [
    ...namespaceErrors(["namespace"], args.namespace),
    ...namespaceErrors(["operatorNamespace"], args.operatorNamespace),
    ...nodePlacementErrors(["placement"], args.placement),
  ];
}
