import type * as pulumi from "@pulumi/pulumi";
import type { AzureScope } from "../common/azure-scope";
import type { PrivateEndpointArgs } from "../common/private-endpoint";
import type { RetentionArgs, SurvivingAccount } from "../common/retention";

/** What serves a share. */
export enum ShareKind {
  Files = "Files",
  NetApp = "NetApp",
  Lustre = "Lustre",
  Blob = "Blob",
  ExistingNfs = "ExistingNfs",
}

/** A NetApp service level, or a Lustre tier, whose number is its MB/s for each TiB. */
export enum ShareTier {
  Standard = "Standard",
  Premium = "Premium",
  Ultra = "Ultra",
  Lustre40 = "AMLFS-Durable-Premium-40",
  Lustre125 = "AMLFS-Durable-Premium-125",
  Lustre250 = "AMLFS-Durable-Premium-250",
  Lustre500 = "AMLFS-Durable-Premium-500",
}

/** A file system that every node mounts. */
export interface ShareArgs {
  /** Premium Azure Files, NetApp Files, Managed Lustre, Blob NFS, or a server of yours. Changing it loses the files. Default: `Files`. */
  kind?: ShareKind;
  /** The size in GiB, which is paid for in full and buys speed. Default: 100; for NetApp 1,024; for Lustre the tier's least. */
  sizeGiB?: number;
  /** For NetApp and Lustre. Fixed at creation. Default: `Premium`, or `AMLFS-Durable-Premium-250`. */
  tier?: ShareTier;
  /** The availability zone, for NetApp and Lustre. Fixed at creation. Default: none, or for Lustre the region's first. */
  zone?: number;
  /** For Files with `provisionedV2`. Default: what the size would buy without it. */
  iops?: number;
  /** For Files with `provisionedV2`. Default: what the size would buy without it. */
  throughputMiBps?: number;
  /** For ExistingNfs: the server's host name or IPv4 address. */
  server?: string;
  /** For ExistingNfs: the path that it exports. */
  export?: string;
  /** Where it is mounted. Default: `/<name>`. */
  mountPath?: string;
  /** Mount it read-only. Default: false. */
  readOnly?: boolean;
  /** Further mount options, one to an entry. One such as `actimeo=60` replaces ours of its name. Default: none. */
  mountOptions?: string[];
  /** List it in the fstab for VMs. Default: true. */
  inFstab?: boolean;
  /** For Files and NetApp: set this to false to leave the share out of the scheduled snapshots. Default: true. */
  snapshots?: boolean;
  /** For NetApp: hide the folder `.snapshot`, which trips programs that walk the whole share. Default: true for the jail. */
  hideSnapshots?: boolean;
}

/** Where Azure keeps the copies: in one data centre (`LRS`) or in three zones (`ZRS`). */
export enum Redundancy {
  Local = "LRS",
  Zone = "ZRS",
}

/** Hourly snapshots of the Files and NetApp shares. */
export interface SnapshotSettings {
  /** Turning this off leaves the snapshots that exist. Default: true in production, and wherever `snapshots` is given. */
  enabled?: boolean;
  /** For how many hours every snapshot is kept. Default: 24. */
  keepHours?: number;
  /** For how many days one of each day is kept. The two may add up to 190. Default: 30. */
  keepDays?: number;
}

/** The storage accounts that hold the shares. */
export interface StorageSettings {
  /** The name of the one for Files, unique across Azure. Changing it replaces the shares. Default: one derived from the resource group. */
  accountName?: string;
  /** Fixed at creation. Default: `LRS`, or `ZRS` in a platform with several zones. */
  redundancy?: Redundancy;
  /** Use the billing model in which size, IOPS and throughput are bought apart. Fixed at creation. Default: false. */
  provisionedV2?: boolean;
  /** For how many days a deleted share can be brought back, from 1 to 365. Default: 14. */
  softDeleteDays?: number;
  /** Scheduled snapshots. */
  snapshots?: SnapshotSettings;
}

/** The arguments of `SharedStorage`. */
export interface SharedStorageArgs extends StorageSettings, AzureScope, RetentionArgs {
  /** The private endpoint of the Files shares. NFS has no other authentication than who can reach it. */
  endpoint?: PrivateEndpointArgs;
  /** The private endpoint of the Blob shares. */
  blobEndpoint?: PrivateEndpointArgs;
  /** The subnet of the NetApp shares, which is delegated to that service. */
  netAppSubnetId?: pulumi.Input<string>;
  /** The ranges to which the NetApp shares are exported, as to root. */
  netAppClients?: string[];
  /** The subnet of the Lustre shares. */
  lustreSubnetId?: pulumi.Input<string>;
  /** The shares, by name. */
  shares: Record<string, ShareArgs>;
  /** Demand TLS of every client of Azure Files, which then needs the `aznfs` mount helper. Default: false. */
  encryptNfs?: boolean;
  /** Take over the account of an earlier stack's Files shares. Default: none. */
  adoptFiles?: SurvivingAccount;
  /** Take over the account of its Blob shares. Default: none. */
  adoptBlobs?: SurvivingAccount;
}
