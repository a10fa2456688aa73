// Identities, roles and Key Vault.
import { isRemoved } from "../conditions";
import { interrupts, losesData, on, refused, safe, WAIVE_IF_UNUSED } from "../consequences";
import type { AzureRows } from "../row";
import { GROUP_AND_REGION, GROUP_ID } from "./scopes";

const AUTHORIZATION = "{scope}/providers/Microsoft.Authorization";
const IDENTITY_ID = `${GROUP_ID}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/{resourceName}`;
const VAULT_ID = `${GROUP_ID}/providers/Microsoft.KeyVault/vaults/{vaultName}`;

export const ACCESS_TYPES = {
  RoleAssignment: {
    token: "azure-native:authorization:RoleAssignment",
    idTemplate: `${AUTHORIZATION}/roleAssignments/{roleAssignmentName}`,
    resourceProviders: [],
    replaceOnChanges: ["principalId", "scope", "roleDefinitionId"],
    onDelete: interrupts(
      "The user, group or identity loses the access that this role gave it.",
      "If it no longer needs that access, waive this change.",
    ),
  },
  RoleDefinition: {
    token: "azure-native:authorization:RoleDefinition",
    idTemplate: `${AUTHORIZATION}/roleDefinitions/{roleDefinitionId}`,
    resourceProviders: [],
    replaceOnChanges: ["scope"],
    onDelete: safe("Azure deletes a custom role only once it has no assignments."),
  },
  Identity: {
    token: "azure-native:managedidentity:UserAssignedIdentity",
    idTemplate: IDENTITY_ID,
    resourceProviders: ["Microsoft.ManagedIdentity"],
    replaceOnChanges: [...GROUP_AND_REGION, "resourceName"],
    onDelete: interrupts("Whatever runs as this identity can no longer authenticate to Azure.", WAIVE_IF_UNUSED),
  },
  FederatedCredential: {
    token: "azure-native:managedidentity:FederatedIdentityCredential",
    internal: true,
    idTemplate: `${IDENTITY_ID}/federatedIdentityCredentials/{federatedIdentityCredentialResourceName}`,
    resourceProviders: ["Microsoft.ManagedIdentity"],
    replaceOnChanges: ["resourceGroupName", "resourceName", "federatedIdentityCredentialResourceName"],
    onDelete: interrupts("Workloads that use this credential can no longer authenticate to Azure.", WAIVE_IF_UNUSED),
  },
  Vault: {
    token: "azure-native:keyvault:Vault",
    idTemplate: VAULT_ID,
    resourceProviders: ["Microsoft.KeyVault"],
    replaceOnChanges: [...GROUP_AND_REGION, "vaultName"],
    onDelete: losesData("The key vault is soft-deleted with all of its secrets."),
    fields: [
      on(["properties.softDeleteRetentionInDays"], refused("A key vault's retention period is fixed at creation.")),
      on(["properties.enablePurgeProtection"], refused("Purge protection cannot be turned off."), isRemoved),
    ],
  },
  VaultSecret: {
    token: "azure-native:keyvault:Secret",
    idTemplate: `${VAULT_ID}/secrets/{secretName}`,
    resourceProviders: ["Microsoft.KeyVault"],
    replaceOnChanges: ["resourceGroupName", "vaultName", "secretName"],
    onDelete: losesData("The secret is soft-deleted with all of its versions."),
    needsProtection: false,
    fields: [on(["secretName"], safe("The secret keeps the name that it was created with."))],
  },
} as const satisfies AzureRows;
