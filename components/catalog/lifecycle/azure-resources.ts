import { FIXED_POOL_FIELDS, minorOf } from "../aks";
import {
  below,
  DELETES_OLDER_BACKUPS,
  DELETES_OLDER_SNAPSHOTS,
  flips,
  goesBack,
  IN_GROUP,
  interrupts,
  isRemoved,
  losesData,
  on,
  refused,
  safe,
  shrinks,
} from "./entries";
import { MACHINE_LIFECYCLES } from "./machines";
import type { Condition, Lifecycle } from "./types";

const REBUILD = "Undo the change, or build a new stack and move the data to it.";
const NO_DOWNGRADE = refused("AKS does not downgrade.");
const INLINE_POOL_VERSION = "properties.parameters.pool.value.orchestratorVersion";
const FIXED_SHARE = refused(
  "This is fixed at creation.",
  "Undo the change, or add another share and copy the files to it.",
);
const STALLS_MOUNTS = interrupts("Mounts of the shares hang while this is missing.");

const skipsAVersion: Condition = (old, next) => minorOf(next) > minorOf(old) + 1;
const changesGeoRedundancy: Condition = (old, next) =>
  [old, next].every((sku) => String(sku).startsWith("Standard_")) &&
  String(old).endsWith("ZRS") === String(next).endsWith("ZRS");

export const AZURE_LIFECYCLES: Readonly<Record<string, Lifecycle>> = {
  ...MACHINE_LIFECYCLES,
  "resources:ResourceGroup": {
    replaceOnChanges: IN_GROUP,
    loss: losesData("Everything in the group is deleted with it.", REBUILD),
  },
  "network:VirtualNetwork": {
    replaceOnChanges: [...IN_GROUP, "virtualNetworkName"],
    loss: interrupts("Everything in the network loses its address.", REBUILD),
    fields: [on(["addressSpace"], refused("Azure refuses to move a range that has subnets in use.", REBUILD))],
  },
  "network:Subnet": {
    replaceOnChanges: ["resourceGroupName", "virtualNetworkName", "subnetName"],
    loss: interrupts("Everything in the subnet loses its address.", REBUILD),
    fields: [
      on(["addressPrefix", "defaultOutboundAccess"], refused("This is fixed while the subnet is in use.", REBUILD)),
    ],
  },
  "network:PublicIPAddress": {
    replaceOnChanges: [...IN_GROUP, "publicIpAddressName", "sku"],
    loss: interrupts("Connections to the internet break, and come from another address afterwards."),
    fields: [on(["zones"], refused("An address's zones are fixed at creation."))],
  },
  "network:NatGateway": { replaceOnChanges: [...IN_GROUP, "natGatewayName"] },
  "network:NetworkSecurityGroup": { replaceOnChanges: [...IN_GROUP, "networkSecurityGroupName"] },
  "network:PrivateDnsZoneGroup": {
    replaceOnChanges: ["resourceGroupName", "privateEndpointName", "privateDnsZoneGroupName"],
  },
  "network:PrivateEndpoint": { replaceOnChanges: [...IN_GROUP, "privateEndpointName", "subnet"], loss: STALLS_MOUNTS },
  "network:VirtualNetworkPeering": {
    replaceOnChanges: ["resourceGroupName", "virtualNetworkName", "virtualNetworkPeeringName", "remoteVirtualNetwork"],
    loss: interrupts(
      "Sessions and mounts from the other network break, and a runner there loses a private cluster.",
      "Move them to another peering first.",
    ),
  },
  "privatedns:PrivateZone": { replaceOnChanges: ["resourceGroupName", "privateZoneName"] },
  "privatedns:VirtualNetworkLink": {
    replaceOnChanges: ["resourceGroupName", "privateZoneName", "virtualNetworkLinkName", "virtualNetwork"],
  },
  "authorization:RoleAssignment": { replaceOnChanges: ["principalId", "scope", "roleDefinitionId"] },
  "authorization:RoleDefinition": { replaceOnChanges: ["scope"] },
  "managedidentity:UserAssignedIdentity": { replaceOnChanges: [...IN_GROUP, "resourceName"] },
  "managedidentity:FederatedIdentityCredential": {
    replaceOnChanges: ["resourceGroupName", "resourceName", "federatedIdentityCredentialResourceName"],
  },
  "keyvault:Vault": {
    replaceOnChanges: [...IN_GROUP, "vaultName"],
    loss: losesData("The vault's secrets are soft-deleted with it."),
    fields: [
      on(["properties.softDeleteRetentionInDays"], refused("A vault's retention is fixed at creation.")),
      on(["properties.enablePurgeProtection"], refused("Purge protection cannot be turned off."), isRemoved),
    ],
  },
  "keyvault:Secret": {
    replaceOnChanges: ["resourceGroupName", "vaultName", "secretName"],
    fields: [on(["secretName"], safe("A secret keeps the name with which it was created."))],
  },
  "storage:StorageAccount": {
    replaceOnChanges: [...IN_GROUP, "accountName", "isHnsEnabled"],
    loss: losesData("Every share and backup in the account is deleted with it."),
    fields: [
      on(["sku.name"], safe("Azure starts or stops copying the blobs to the paired region."), changesGeoRedundancy),
      on(
        ["kind", "sku"],
        refused(
          "An update changes neither the kind of an account, nor its billing model, nor whether it spans zones.",
          REBUILD,
        ),
      ),
      on(["enableNfsV3"], FIXED_SHARE),
      on(["enableHttpsTrafficOnly"], interrupts("Mounts that do not match the new transport stop working.")),
    ],
  },
  "storage:FileServiceProperties": { replaceOnChanges: ["resourceGroupName", "accountName", "fileServicesName"] },
  "storage:BlobServiceProperties": { replaceOnChanges: ["resourceGroupName", "accountName", "blobServicesName"] },
  "storage:FileShare": {
    replaceOnChanges: ["resourceGroupName", "accountName", "shareName"],
    loss: losesData("The share's files are deleted, and can be brought back only while soft delete lasts."),
    fields: [
      on(["enabledProtocols"], refused("A share's protocol is fixed at creation.")),
      on(
        ["shareQuota"],
        refused(
          "Azure refuses to shrink a share below its contents, or within 24 hours of its growing.",
          "If neither applies, waive this change.",
        ),
        shrinks,
      ),
      on(
        ["provisionedIops", "provisionedBandwidthMibps"],
        refused(
          "Azure refuses to lower this within 24 hours of its being raised.",
          "If that has passed, waive this change.",
        ),
        shrinks,
      ),
    ],
  },
  "netapp:Account": { replaceOnChanges: [...IN_GROUP, "accountName"] },
  "netapp:SnapshotPolicy": {
    replaceOnChanges: [...IN_GROUP, "accountName", "snapshotPolicyName"],
    fields: [on(["*.snapshotsToKeep"], DELETES_OLDER_SNAPSHOTS, shrinks)],
  },
  "netapp:CapacityPool": {
    replaceOnChanges: [...IN_GROUP, "accountName", "poolName"],
    fields: [
      on(["serviceLevel"], FIXED_SHARE),
      on(
        ["size"],
        refused(
          "Pulumi shrinks the pool before its volume, which Azure refuses.",
          "Shrink the volume with az first, and waive this change.",
        ),
        shrinks,
      ),
    ],
  },
  "netapp:CapacityPoolVolume": {
    replaceOnChanges: [...IN_GROUP, "accountName", "poolName", "volumeName"],
    loss: losesData("The volume is deleted for good, with its snapshots."),
    fields: [
      on(["serviceLevel", "zones", "subnetId", "creationToken", "protocolTypes"], FIXED_SHARE),
      on(
        ["usageThreshold"],
        refused("Azure refuses to shrink a volume below its contents.", "If they fit, waive this change."),
        shrinks,
      ),
    ],
  },
  "storagecache:AmlFilesystem": {
    replaceOnChanges: [...IN_GROUP, "amlFilesystemName"],
    loss: losesData("The file system is deleted for good."),
    fields: [on(["sku", "storageCapacityTiB", "zones", "filesystemSubnet"], FIXED_SHARE)],
  },
  "storage:BlobContainer": {
    replaceOnChanges: ["resourceGroupName", "accountName", "containerName"],
    loss: losesData("The container's blobs are deleted, and can be brought back only while soft delete lasts."),
  },
  "storage:ManagementPolicy": {
    replaceOnChanges: ["resourceGroupName", "accountName", "managementPolicyName"],
    fields: [on(["policy.rules.*.definition.actions.baseBlob.delete"], DELETES_OLDER_BACKUPS, shrinks)],
  },
  "containerservice:ManagedCluster": {
    replaceOnChanges: [
      ...[...IN_GROUP, "resourceName", "dnsPrefix", "nodeResourceGroup"],
      ...below("networkProfile", ["podCidr", "serviceCidr", "dnsServiceIP", "outboundType"]),
      ...below("networkProfile", ["networkPlugin", "networkPluginMode", "networkDataplane", "networkPolicy"]),
    ],
    loss: losesData("The cluster is deleted with its jobs and the databases' disks.", REBUILD),
    fields: [
      on(below("agentPoolProfiles.*", ["tags", "count"]), safe("A deployment brings this to the system pool.")),
      on(["agentPoolProfiles"], refused("The change is sent to the system pool, for which AKS has fixed it.")),
      on(
        ["apiServerAccessProfile.enablePrivateCluster"],
        refused("A cluster stays as private or as public as it was created.", REBUILD),
        flips,
      ),
      on(["apiServerAccessProfile.privateDNSZone"], refused("A cluster's DNS zone is fixed at creation.")),
      on(["kubernetesVersion"], NO_DOWNGRADE, goesBack),
      on(
        ["kubernetesVersion"],
        refused("AKS upgrades one minor version at a time.", "Go through each."),
        skipsAVersion,
      ),
      on(["kubernetesVersion"], safe("The control plane is upgraded. Each pool has a version of its own.")),
    ],
  },
  "resources:Deployment": {
    replaceOnChanges: ["resourceGroupName", "deploymentName"],
    fields: [
      on([INLINE_POOL_VERSION], NO_DOWNGRADE, goesBack),
      on([INLINE_POOL_VERSION], safe("AKS replaces the system pool's nodes in turn. No job runs there.")),
    ],
  },
  "containerservice:AgentPool": {
    replaceOnChanges: ["resourceGroupName", "resourceName", "agentPoolName", "vmSize", ...FIXED_POOL_FIELDS],
    loss: interrupts("The pool's nodes are deleted, with whatever runs on them."),
    fields: [
      on(["orchestratorVersion"], NO_DOWNGRADE, goesBack),
      on(["orchestratorVersion", "osSKU"], interrupts("AKS drains and reimages each node.")),
      on(["count", "maxCount"], interrupts("AKS chooses which nodes to remove, busy ones too."), shrinks),
    ],
  },
};
