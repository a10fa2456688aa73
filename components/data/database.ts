import type * as pulumi from "@pulumi/pulumi";
import { resourceList, type Capacity } from "../catalog/aks";
import { DISPOSABLE_DATA } from "../catalog/databases";
import { type RegistryArgs } from "../catalog/mirror";
import type { NodePlacement } from "../common/kubernetes";
import type { ProtectionArgs } from "../common/options";
import { prefixPaths } from "../util/paths";
import { rangeErrors, type ValidationError } from "../validation/errors";
import { registryErrors } from "../validation/registry";
import { isNodeLocal, storageErrors, storageSize, type DatabaseStorageArgs } from "./disks";
import { clientErrors, type DatabaseClient } from "./network-policy";

/** What both databases have in common. */
export interface DatabaseSettings {
  /** The memory of each server in GiB, from which it is tuned. Changing it restarts the servers. Default: 8. */
  memoryGiB?: number;
  /** The storage of each server. */
  storage?: DatabaseStorageArgs;
  /** Further pods that may connect. Default: none. */
  clients?: DatabaseClient[];
}

/** Where a database runs. */
export interface DatabaseScope extends ProtectionArgs, RegistryArgs {
  /** Its name in Kubernetes. Changing it replaces the database. */
  name: string;
  /** The namespace, which must exist. */
  namespace: pulumi.Input<string>;
  /** The nodes to run on. Default: any node without a taint. */
  placement?: NodePlacement;
  /** The namespace of its operator, which may connect. Default: the one that our operator component uses. */
  operatorNamespace?: string;
}

export interface ContainerResources {
  requests: Record<string, string>;
  limits: Record<string, string>;
}

export function serverCapacity({ memoryGiB = 8 }: DatabaseSettings): Capacity {
  return { milliCpus: 1000, memoryMiB: memoryGiB * 1024 };
}

/** No processor limit, so that a container can use what its node has spare. */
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
    ...prefixPaths(["storage"], storageErrors(settings.storage ?? {}, servers)),
    ...prefixPaths(["clients"], clientErrors(settings.clients ?? [])),
    ...registryErrors(settings.registry),
  ];
}
