// Azure Storage, Azure NetApp Files and Azure Managed Lustre.
import { shrinks } from "../conditions";
import {
  DELETES_OLDER_BACKUPS,
  DELETES_OLDER_SNAPSHOTS,
  interrupts,
  losesData,
  MIGRATE_TO_NEW_STACK,
  on,
  refused,
  safe,
} from "../consequences";
import type { AzureRows, Condition } from "../row";
import { GROUP_AND_REGION, GROUP_ID } from "./scopes";

const ACCOUNT_ID = `${GROUP_ID}/providers/Microsoft.Storage/storageAccounts/{accountName}`;
const NETAPP_ID = `${GROUP_ID}/providers/Microsoft.NetApp/netAppAccounts/{accountName}`;

const FIXED_FOR_SHARE = refused(
  "This setting is fixed at creation.",
  "Undo the change, or add another share and copy the files to it.",
);

const changesOnlyGeoRedundancy: Condition = (old, next) =>
  [old, next].every((sku) => String(sku).startsWith("Standard_")) &&
  String(old).endsWith("ZRS") === String(next).endsWith("ZRS");

export const STORAGE_TYPES = {
  StorageAccount: {
    token: "azure-native:storage:StorageAccount",
    idTemplate: ACCOUNT_ID,
    resourceProviders: ["Microsoft.Storage"],
    replaceOnChanges: [...GROUP_AND_REGION, "accountName", "isHnsEnabled"],
    onDelete: losesData("Every share and backup in the storage account is deleted with it."),
    fields: [
      on(["sku.name"], safe("Azure starts or stops replicating to the paired region."), changesOnlyGeoRedundancy),
      on(
        ["kind", "sku"],
        refused(
          "An update cannot change a storage account's kind, billing model or zone redundancy.",
          MIGRATE_TO_NEW_STACK,
        ),
      ),
      on(["enableNfsV3"], FIXED_FOR_SHARE),
      on(["enableHttpsTrafficOnly"], interrupts("Mounts that do not match the new encryption setting stop working.")),
    ],
  },
  FileService: {
    token: "azure-native:storage:FileServiceProperties",
    idTemplate: `${ACCOUNT_ID}/fileServices/{fileServicesName}`,
    resourceProviders: ["Microsoft.Storage"],
    replaceOnChanges: ["resourceGroupName", "accountName", "fileServicesName"],
    onDelete: safe("The shares stay. Pulumi stops managing the file service's settings, such as soft delete."),
  },
  FileShare: {
    token: "azure-native:storage:FileShare",
    idTemplate: `${ACCOUNT_ID}/fileServices/default/shares/{shareName}`,
    resourceProviders: ["Microsoft.Storage"],
    replaceOnChanges: ["resourceGroupName", "accountName", "shareName"],
    onDelete: losesData("The share's files are deleted. They can be recovered only during the soft delete period."),
    fields: [
      on(["enabledProtocols"], refused("A share's protocol is fixed at creation.")),
      on(
        ["shareQuota"],
        refused(
          "Azure cannot shrink a share below its used size, or within 24 hours of an increase.",
          "If neither applies, waive this change.",
        ),
        shrinks,
      ),
      on(
        ["provisionedIops", "provisionedBandwidthMibps"],
        refused(
          "Azure cannot lower this setting within 24 hours of an increase.",
          "If the last increase is older than that, waive this change.",
        ),
        shrinks,
      ),
    ],
  },
  BlobService: {
    token: "azure-native:storage:BlobServiceProperties",
    idTemplate: `${ACCOUNT_ID}/blobServices/{blobServicesName}`,
    resourceProviders: ["Microsoft.Storage"],
    replaceOnChanges: ["resourceGroupName", "accountName", "blobServicesName"],
    onDelete: safe("The blobs stay. Pulumi stops managing the blob service's settings, such as soft delete."),
  },
  BlobContainer: {
    token: "azure-native:storage:BlobContainer",
    idTemplate: `${ACCOUNT_ID}/blobServices/default/containers/{containerName}`,
    resourceProviders: ["Microsoft.Storage"],
    replaceOnChanges: ["resourceGroupName", "accountName", "containerName"],
    onDelete: losesData("The container's blobs are deleted. They can be recovered only during the soft delete period."),
  },
  BlobLifecyclePolicy: {
    token: "azure-native:storage:ManagementPolicy",
    internal: true,
    idTemplate: `${ACCOUNT_ID}/managementPolicies/{managementPolicyName}`,
    resourceProviders: ["Microsoft.Storage"],
    replaceOnChanges: ["resourceGroupName", "accountName", "managementPolicyName"],
    onDelete: safe("The blobs stay, and no longer expire."),
    fields: [on(["policy.rules.*.definition.actions.baseBlob.delete"], DELETES_OLDER_BACKUPS, shrinks)],
  },
  NetAppAccount: {
    token: "azure-native:netapp:Account",
    internal: true,
    idTemplate: NETAPP_ID,
    resourceProviders: ["Microsoft.NetApp"],
    replaceOnChanges: [...GROUP_AND_REGION, "accountName"],
    onDelete: safe("Azure deletes a NetApp account only once it has no capacity pools."),
  },
  SnapshotPolicy: {
    token: "azure-native:netapp:SnapshotPolicy",
    idTemplate: `${NETAPP_ID}/snapshotPolicies/{snapshotPolicyName}`,
    resourceProviders: ["Microsoft.NetApp"],
    replaceOnChanges: [...GROUP_AND_REGION, "accountName", "snapshotPolicyName"],
    onDelete: safe("No more snapshots are scheduled. Existing snapshots stay."),
    fields: [on(["*.snapshotsToKeep"], DELETES_OLDER_SNAPSHOTS, shrinks)],
  },
  NetAppPool: {
    token: "azure-native:netapp:CapacityPool",
    idTemplate: `${NETAPP_ID}/capacityPools/{poolName}`,
    resourceProviders: ["Microsoft.NetApp"],
    replaceOnChanges: [...GROUP_AND_REGION, "accountName", "poolName"],
    onDelete: safe("Azure deletes a capacity pool only once it has no volumes."),
    fields: [
      on(["serviceLevel"], FIXED_FOR_SHARE),
      on(
        ["size"],
        refused(
          "Pulumi would shrink the capacity pool before its volume, which Azure rejects.",
          "Shrink the volume with the Azure CLI first, then waive this change.",
        ),
        shrinks,
      ),
    ],
  },
  NetAppVolume: {
    token: "azure-native:netapp:CapacityPoolVolume",
    idTemplate: `${NETAPP_ID}/capacityPools/{poolName}/volumes/{volumeName}`,
    resourceProviders: ["Microsoft.NetApp"],
    replaceOnChanges: [...GROUP_AND_REGION, "accountName", "poolName", "volumeName"],
    onDelete: losesData("The volume and its snapshots are permanently deleted."),
    fields: [
      on(["serviceLevel", "zones", "subnetId", "creationToken", "protocolTypes"], FIXED_FOR_SHARE),
      on(
        ["usageThreshold"],
        refused("Azure cannot shrink a volume below its used size.", "If the files fit, waive this change."),
        shrinks,
      ),
    ],
  },
  Lustre: {
    token: "azure-native:storagecache:AmlFilesystem",
    idTemplate: `${GROUP_ID}/providers/Microsoft.StorageCache/amlFilesystems/{amlFilesystemName}`,
    resourceProviders: ["Microsoft.StorageCache"],
    replaceOnChanges: [...GROUP_AND_REGION, "amlFilesystemName"],
    onDelete: losesData("The Lustre file system is permanently deleted."),
    fields: [on(["sku", "storageCapacityTiB", "zones", "filesystemSubnet"], FIXED_FOR_SHARE)],
  },
} as const satisfies AzureRows;
