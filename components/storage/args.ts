import type * as pulumi from "@pulumi/pulumi";
import type { AzureScope } from "../common/azure-scope";
import type { PrivateEndpointArgs } from "../common/private-endpoint";
import type { RetentionArgs, SurvivingAccount } from "../common/retention";

/** The storage service that provides a share. */
export enum ShareKind {
  Files = "Files",
  NetApp = "NetApp",
  Lustre = "Lustre",
  Blob = "Blob",
  ExistingNfs = "ExistingNfs",
  ExistingLustre = "ExistingLustre",
}

/** A service level of Azure NetApp Files, or a SKU of Azure Managed Lustre, whose number is its MB/s per TiB. */
export enum ShareTier {
  Standard = "Standard",
  Premium = "Premium",
  Ultra = "Ultra",
  Lustre40 = "AMLFS-Durable-Premium-40",
  Lustre125 = "AMLFS-Durable-Premium-125",
  Lustre250 = "AMLFS-Durable-Premium-250",
  Lustre500 = "AMLFS-Durable-Premium-500",
}

/** An existing Blob container whose blobs appear as the files of a new Lustre share. */
export interface LustreImportArgs {
  /** The resource id of the storage account. It must allow access with its shared keys. */
  accountId: string;
  /** The name of the existing container that holds the data, such as `genomes`. */
  container: string;
  /** The name of another existing container of the same account, to which Azure writes the import's logs. */
  loggingContainer: string;
  /**
   * Only blobs whose names start with this prefix are imported. Write it with a leading slash, such as `/reference/`.
   * Default: `/`, which imports every blob.
   */
  prefix?: string;
}

/** A shared file system that every node mounts. */
export interface ShareArgs {
  /**
   * The service that provides the share: Premium Azure Files, Azure NetApp Files, Azure Managed Lustre, Blob Storage
   * over NFS, an existing NFS server, or an existing Azure Managed Lustre. Changing it replaces the share and loses
   * the files of one that the stack created. Default: `Files`.
   */
  kind?: ShareKind;
  /**
   * The provisioned size of a Files, NetApp or Lustre share, in GiB. It is billed in full, and a larger share is
   * faster. Changing it replaces a Lustre share and loses its files.
   * Default: 100 for Files, 1,024 for NetApp, and the tier's minimum for Lustre.
   */
  sizeGiB?: number;
  /**
   * The service level of a NetApp share, or the SKU of a Lustre share. Fixed at creation.
   * Default: `Premium` for NetApp, and `AMLFS-Durable-Premium-250` for Lustre.
   */
  tier?: ShareTier;
  /**
   * The availability zone of a NetApp or Lustre share, from 1 to 3. Fixed at creation.
   * Default: none for NetApp, and the region's first zone for Lustre.
   */
  zone?: number;
  /**
   * The provisioned IOPS of a Files share. It requires `provisionedV2`. Default: what a share of this size gets under
   * the provisioned v1 billing model.
   */
  iops?: number;
  /**
   * The provisioned throughput of a Files share, in MiB/s. It requires `provisionedV2`. Default: what a share of this
   * size gets under the provisioned v1 billing model.
   */
  throughputMiBps?: number;
  /**
   * The Blob container from which a Lustre share is filled. Azure loads each file when it is first read. Fixed at
   * creation. Default: none, so the share starts empty.
   */
  importFrom?: LustreImportArgs;
  /**
   * The host name or IPv4 address of an ExistingNfs share's server, such as `nas.example.org`, or the IPv4 address of
   * an ExistingLustre share's management server (MGS).
   */
  server?: string;
  /** The absolute path that an ExistingNfs share's server exports, such as `/exports/lab`. */
  export?: string;
  /** The directory at which the share is mounted, such as `/data`. Default: `/<name>`. */
  mountPath?: string;
  /** Whether the share is mounted read-only. Default: false. */
  readOnly?: boolean;
  /**
   * Additional mount options, one per entry, such as `actimeo=60`. Each overrides the built-in option of the same name.
   * Default: none.
   */
  mountOptions?: string[];
  /** Whether the share is listed in the fstab and the mount script for VMs. Default: true. */
  inFstab?: boolean;
  /** Whether a Files or NetApp share is included in the scheduled snapshots. Default: true. */
  snapshots?: boolean;
  /**
   * Whether a NetApp share hides its `.snapshot` directory, which breaks programs that traverse the whole share.
   * Default: true for the jail, and false otherwise.
   */
  hideSnapshots?: boolean;
}

/** The redundancy of a storage account: copies in one data center (`LRS`), or in three availability zones (`ZRS`). */
export enum Redundancy {
  Local = "LRS",
  Zone = "ZRS",
}

/** Hourly snapshots of the Files and NetApp shares. */
export interface SnapshotSettings {
  /**
   * Whether snapshots are taken. Disabling them keeps the existing snapshots. Default: true in production, or if
   * `snapshots` is set at all.
   */
  enabled?: boolean;
  /** The number of hours for which every hourly snapshot is kept. Default: 24. */
  keepHours?: number;
  /**
   * The number of days for which one snapshot per day is kept. `keepHours` and `keepDays` may add up to at most 190.
   * Default: 30.
   */
  keepDays?: number;
}

/** The settings of the storage accounts that hold the Files and Blob shares, and of the shares' snapshots. */
export interface StorageSettings {
  /**
   * The name of the storage account for the Files shares, which must be unique across Azure. Changing it replaces the
   * shares. Default: a name derived from the resource group.
   */
  accountName?: string;
  /**
   * The redundancy of the storage accounts. Fixed at creation.
   * Default: `LRS`, or `ZRS` in a platform with several zones.
   */
  redundancy?: Redundancy;
  /**
   * Whether Azure Files uses the provisioned v2 billing model, in which size, IOPS and throughput are provisioned
   * separately. Fixed at creation. Default: false.
   */
  provisionedV2?: boolean;
  /** The number of days for which a deleted Files or Blob share can be restored, from 1 to 365. Default: 14. */
  softDeleteDays?: number;
  /** The scheduled snapshots of the Files and NetApp shares. */
  snapshots?: SnapshotSettings;
  /**
   * The object id of your tenant's service principal "HPC Cache Resource Provider", which Azure uses to import blobs
   * into Lustre shares. It gets the roles Storage Account Contributor and Storage Blob Data Contributor on each account
   * that an `importFrom` names. Default: none, so the service principal must already have these roles.
   */
  lustrePrincipalId?: string;
}

/** The arguments of `SharedStorage`. */
export interface SharedStorageArgs extends StorageSettings, AzureScope, RetentionArgs {
  /**
   * The private endpoint of the Files shares. It is required if there are any. NFS does not authenticate clients, so
   * any host that reaches the endpoint can mount the shares.
   */
  endpoint?: PrivateEndpointArgs;
  /** The private endpoint of the Blob shares. It is required if there are any. */
  blobEndpoint?: PrivateEndpointArgs;
  /** The id of the subnet that NetApp shares require. It must be delegated to `Microsoft.NetApp/volumes`. */
  netAppSubnetId?: pulumi.Input<string>;
  /** The address ranges that may mount the NetApp shares, with root access, such as `10.100.0.0/16`. */
  netAppClients?: string[];
  /** The id of the subnet that Lustre shares require. */
  lustreSubnetId?: pulumi.Input<string>;
  /** The shares, by name, such as `{ data: { sizeGiB: 1024 } }`. */
  shares: Record<string, ShareArgs>;
  /**
   * Whether Azure Files requires encryption in transit (TLS). Every client then needs the `aznfs` mount helper.
   * Default: false.
   */
  encryptNfs?: boolean;
  /** The retained storage account of an earlier stack's Files shares, which this stack imports. Default: none. */
  adoptFiles?: SurvivingAccount;
  /** The retained storage account of an earlier stack's Blob shares, which this stack imports. Default: none. */
  adoptBlobs?: SurvivingAccount;
}
