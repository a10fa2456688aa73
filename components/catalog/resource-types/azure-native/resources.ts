import { downgradesVersion } from "../conditions";
import { losesData, MIGRATE_TO_NEW_STACK, on, safe } from "../consequences";
import type { AzureRows } from "../row";
import { NO_AKS_DOWNGRADE } from "./aks";
import { GROUP_AND_REGION, GROUP_ID } from "./scopes";

/** `AksCluster` upgrades its system pool through an ARM deployment. */
const SYSTEM_POOL_VERSION = "properties.parameters.pool.value.orchestratorVersion";

export const RESOURCE_MANAGER_TYPES = {
  ResourceGroup: {
    token: "azure-native:resources:ResourceGroup",
    internal: true,
    idTemplate: GROUP_ID,
    resourceProviders: [],
    replaceOnChanges: GROUP_AND_REGION,
    onDelete: losesData("Everything in the resource group is deleted with it.", MIGRATE_TO_NEW_STACK),
    needsProtection: false,
  },
  ArmDeployment: {
    token: "azure-native:resources:Deployment",
    internal: true,
    idTemplate: `${GROUP_ID}/providers/Microsoft.Resources/deployments/{deploymentName}`,
    resourceProviders: [],
    replaceOnChanges: ["resourceGroupName", "deploymentName"],
    onDelete: safe("Only the entry in the deployment history is deleted. The deployed resources stay."),
    fields: [
      on([SYSTEM_POOL_VERSION], NO_AKS_DOWNGRADE, downgradesVersion),
      on([SYSTEM_POOL_VERSION], safe("AKS replaces the system pool's nodes in turn. No Slurm job runs there.")),
    ],
  },
} as const satisfies AzureRows;
