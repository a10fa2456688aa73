import { StorageClass } from "@pulumi/kubernetes/storage/v1";
import * as pulumi from "@pulumi/pulumi";
import { DISK_DRIVER } from "../catalog/csi-drivers";
import { MANAGED_DISK } from "../catalog/databases";
import type { Options } from "../common/options";
import { after } from "../common/ordering";
import { errorIf, rangeErrors, type ValidationError } from "../validation/errors";

/**
 * The kind of a database's volume. A managed disk outlives its pod and its node. Node-local storage lasts only as long
 * as the pod.
 */
export enum StorageKind {
  ManagedDisk = "ManagedDisk",
  NodeLocal = "NodeLocal",
}

/** The SKU of an Azure managed disk. A zone-redundant (ZRS) disk lets its database move to a node in another zone. */
export enum DiskSku {
  PremiumLrs = "Premium_LRS",
  PremiumZrs = "Premium_ZRS",
  PremiumV2Lrs = "PremiumV2_LRS",
  StandardSsdLrs = "StandardSSD_LRS",
  StandardSsdZrs = "StandardSSD_ZRS",
}

/** The storage for a database's data. Each server has its own volume. */
export interface DatabaseStorageArgs {
  /**
   * The kind of volume. `NodeLocal` loses the data at every restart, and is meant for trials with one server.
   * Fixed at creation. Default: `ManagedDisk`.
   */
  kind?: StorageKind;
  /** The size of each server's volume in GiB. A disk can grow, but never shrink. Default: 64. */
  sizeGiB?: number;
  /**
   * The SKU of the managed disk. Fixed at creation. Default: `Premium_LRS`, or `Premium_ZRS` in a platform with several
   * zones.
   */
  sku?: DiskSku;
}

/** Both databases may share one node's OS disk of 256 GiB with its container images. */
const MAX_NODE_LOCAL_GIB = 80;

export function isNodeLocal(storage: DatabaseStorageArgs | undefined): boolean {
  return storage?.kind === StorageKind.NodeLocal;
}

export function storageGiB(storage: DatabaseStorageArgs | undefined): number {
  return storage?.sizeGiB ?? 64;
}

export function storageSize(storage: DatabaseStorageArgs | undefined): string {
  return `${storageGiB(storage)}Gi`;
}

export function diskSku(storage: DatabaseStorageArgs | undefined): DiskSku {
  return storage?.sku ?? DiskSku.PremiumLrs;
}

export function databaseStorageErrors(storage: DatabaseStorageArgs, servers: number): ValidationError[] {
  const { kind, sizeGiB, sku } = storage;
  const sizeErrors = rangeErrors(["sizeGiB"], sizeGiB, MANAGED_DISK.sizeGiB, "GiB");
  if (!isNodeLocal(storage)) return sizeErrors;
  const notReplicable =
    `Node-local storage is erased at each restart, from which a cluster of ${servers} servers cannot recover. ` +
    "Use a managed disk, or a single server.";
  const tooLarge = `A node's OS disk has ${MAX_NODE_LOCAL_GIB} GiB for a database. Lower this, or use a managed disk.`;
  return [
    ...sizeErrors,
    ...errorIf(servers > 1, ["kind"], kind, notReplicable),
    ...errorIf(sku !== undefined, ["sku"], sku, "Only a managed disk has a SKU, and kind is NodeLocal. Remove one."),
    ...errorIf(storageGiB(storage) > MAX_NODE_LOCAL_GIB, ["sizeGiB"], sizeGiB, tooLarge),
  ];
}

interface DiskOwner {
  readonly name: string;
  readonly namespace: pulumi.Input<string>;
  readonly storage?: DatabaseStorageArgs;
}

/**
 * Creates a StorageClass for one database, because all of AKS's built-in classes delete the disk with its claim.
 * Returns its name, or undefined for node-local storage. The name includes the SKU, so that a new SKU shows up, and is
 * classified, as a change of the database.
 */
export function createDiskClass(name: string, owner: DiskOwner, options: Options): pulumi.Output<string> | undefined {
  if (isNodeLocal(owner.storage)) return undefined;
  const skuName = diskSku(owner.storage);
  const suffix = skuName.toLowerCase().replace("_", "-");
  const className = pulumi.interpolate`${owner.namespace}.${owner.name}.${suffix}`;
  const storageClass = new StorageClass(
    `${name}-${suffix}`,
    {
      metadata: { name: className },
      provisioner: DISK_DRIVER,
      parameters: { skuName, ...(skuName === DiskSku.PremiumV2Lrs && { cachingMode: "None" }) },
      reclaimPolicy: "Retain",
      allowVolumeExpansion: true,
      // The disk is created in the zone of the node on which the pod is scheduled.
      volumeBindingMode: "WaitForFirstConsumer",
    },
    options,
  );
  return after(className, storageClass);
}
