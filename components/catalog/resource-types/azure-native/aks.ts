import { FIXED_POOL_FIELDS, minorOf } from "../../aks";
import { downgradesVersion, shrinks } from "../conditions";
import { below, endsJobs, losesData, MIGRATE_TO_NEW_STACK, on, refused, safe } from "../consequences";
import type { AzureRows, Condition } from "../row";
import { GROUP_AND_REGION, GROUP_ID } from "./scopes";

const CLUSTER_ID = `${GROUP_ID}/providers/Microsoft.ContainerService/managedClusters/{resourceName}`;
const resourceProviders = ["Microsoft.ContainerService", "Microsoft.Compute"];

export const NO_AKS_DOWNGRADE = refused("AKS cannot downgrade Kubernetes.");

const isToggled: Condition = (old, next) => Boolean(old) !== Boolean(next);
const skipsMinorVersion: Condition = (old, next) => minorOf(next) > minorOf(old) + 1;

export const AKS_TYPES = {
  ManagedCluster: {
    token: "azure-native:containerservice:ManagedCluster",
    idTemplate: CLUSTER_ID,
    resourceProviders,
    replaceOnChanges: [
      ...GROUP_AND_REGION,
      "resourceName",
      "dnsPrefix",
      "nodeResourceGroup",
      ...below("networkProfile", ["podCidr", "serviceCidr", "dnsServiceIP", "outboundType"]),
      ...below("networkProfile", ["networkPlugin", "networkPluginMode", "networkDataplane", "networkPolicy"]),
    ],
    onDelete: losesData("The AKS cluster is deleted, with its jobs and the databases' disks.", MIGRATE_TO_NEW_STACK),
    fields: [
      on(below("agentPoolProfiles.*", ["tags", "count"]), safe("An ARM deployment applies this to the system pool.")),
      on(["agentPoolProfiles"], refused("AKS cannot change this setting of an existing system pool.")),
      on(
        ["apiServerAccessProfile.enablePrivateCluster"],
        refused("A cluster cannot switch between a private and a public API server.", MIGRATE_TO_NEW_STACK),
        isToggled,
      ),
      on(["apiServerAccessProfile.privateDNSZone"], refused("A cluster's private DNS zone is fixed at creation.")),
      on(["kubernetesVersion"], NO_AKS_DOWNGRADE, downgradesVersion),
      on(
        ["kubernetesVersion"],
        refused("AKS upgrades one minor version at a time.", "Deploy each minor version in turn."),
        skipsMinorVersion,
      ),
      on(["kubernetesVersion"], safe("Only the control plane is upgraded. Each node pool has its own version.")),
    ],
  },
  AgentPool: {
    token: "azure-native:containerservice:AgentPool",
    idTemplate: `${CLUSTER_ID}/agentPools/{agentPoolName}`,
    resourceProviders,
    replaceOnChanges: ["resourceGroupName", "resourceName", "agentPoolName", "vmSize", ...FIXED_POOL_FIELDS],
    onDelete: endsJobs("The pool's nodes are deleted, which stops everything that runs on them.", "node-set"),
    fields: [
      on(["orchestratorVersion"], NO_AKS_DOWNGRADE, downgradesVersion),
      on(["orchestratorVersion", "osSKU"], endsJobs("AKS drains and reimages each node.", "node-set")),
      on(
        ["count", "maxCount"],
        endsJobs("AKS chooses which nodes to remove, and may choose busy ones.", "node-set"),
        shrinks,
      ),
    ],
  },
} as const satisfies AzureRows;
