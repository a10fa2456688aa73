import { StorageClass } from "@pulumi/kubernetes/storage/v1";
import * as pulumi from "@pulumi/pulumi";
import { MANAGED_DISK } from "../catalog/databases";
import type { Options } from "../common/options";
import { after } from "../common/ordering";
import { errorIf, rangeErrors, type ValidationError } from "../validation/errors";

/** A managed disk outlives its pod and its node. Node-local storage lasts only as long as the pod. */
export enum StorageKind {
  ManagedDisk = "ManagedDisk",
  NodeLocal = "NodeLocal",
}

/** The kind of managed disk. A zone-redundant one lets its database move to a node in another zone. */
export enum DiskSku {
  PremiumLrs = "Premium_LRS",
  PremiumZrs = "Premium_ZRS",
  PremiumV2Lrs = "PremiumV2_LRS",
  StandardSsdLrs = "StandardSSD_LRS",
  StandardSsdZrs = "StandardSSD_ZRS",
}

/** Where a database server keeps its data. Each server has a volume to itself. */
export interface DatabaseStorageArgs {
  /** `NodeLocal` loses the data at every restart, and is for trials with one server. Fixed at creation. Default: `ManagedDisk`. */
  kind?: StorageKind;
  /** The size in GiB. A disk can grow, but never shrink. Default: 64. */
  sizeGiB?: number;
  /** Fixed at creation. Default: `Premium_LRS`, or `Premium_ZRS` in a platform with several zones. */
  sku?: DiskSku;
}

/** Both databases may share one node's system disk of 256 GiB with its images. */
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

export function storageErrors(storage: DatabaseStorageArgs, servers: number): ValidationError[] {
  const { kind, sizeGiB, sku } = storage;
  const sizeErrors = rangeErrors(["sizeGiB"], sizeGiB, MANAGED_DISK.sizeGiB, "GiB");
  if (!isNodeLocal(storage)) return sizeErrors;
  const emptied = `Node-local storage is emptied at each restart, which ${servers} servers cannot recover from together.`;
  const tooLarge = `A node's own disk has room for ${MAX_NODE_LOCAL_GIB} GiB of a database.`;
  return [
    ...sizeErrors,
    ...errorIf(servers > 1, ["kind"], kind, `${emptied} Use a managed disk, or one server.`),
    ...errorIf(sku !== undefined, ["sku"], sku, "This chooses a managed disk, and kind is NodeLocal. Remove one."),
    ...errorIf(
      storageGiB(storage) > MAX_NODE_LOCAL_GIB,
      ["sizeGiB"],
      sizeGiB,
      `${tooLarge} Lower this, or use a managed disk.`,
    ),
  ];
}

interface DiskUser {
  readonly name: string;
  readonly namespace: pulumi.Input<string>;
  readonly storage?: DatabaseStorageArgs;
}

/**
 * A storage class for one database, because every class of AKS's own deletes the disk with its claim; undefined for
 * node-local storage. It is named after its SKU, so that a new SKU is a change of the database and is judged as one.
 */
export function createDiskClass(name: string, user: DiskUser, options: Options): pulumi.Output<string> | undefined {
  if (isNodeLocal(user.storage)) return undefined;
  const skuName = diskSku(user.storage);
  const suffix = skuName.toLowerCase().replace("_", "-");
  const className = pulumi.interpolate`${user.namespace}.${user.name}.${suffix}`;
  const storageClass = new StorageClass(
    `${name}-${suffix}`,
    {
      metadata: { name: className },
      provisioner: "disk.csi.azure.com",
      parameters: { skuName, ...(skuName === DiskSku.PremiumV2Lrs && { cachingMode: "None" }) },
      reclaimPolicy: "Retain",
      allowVolumeExpansion: true,
      // The disk is made in the zone of the node that the pod lands on.
      volumeBindingMode: "WaitForFirstConsumer",
    },
    options,
  );
  return after(className, storageClass);
}
