import * as authorization from "@pulumi/azure-native/authorization";
import * as storage from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { createHash } from "node:crypto";
import type { ResourceId } from "../catalog/azure-ids";
import { AZURE_NAMES, storageAccountName, SUFFIX_LENGTH } from "../catalog/names";
import { errorIf, type ValidationError } from "../validation/errors";
import type { AzureScope } from "./azure-scope";

/** Disables shared keys, anonymous access and public network access. */
export const PRIVATE_ACCOUNT_DEFAULTS = {
  minimumTlsVersion: "TLS1_2",
  allowSharedKeyAccess: false,
  allowBlobPublicAccess: false,
  allowCrossTenantReplication: false,
  publicNetworkAccess: "Disabled",
  networkRuleSet: { defaultAction: storage.DefaultAction.Deny, bypass: "None" },
} satisfies Partial<storage.StorageAccountArgs>;

export const SOFT_DELETE_DAYS = 14;

export interface InAccount {
  readonly resourceGroupName: pulumi.Input<string>;
  readonly accountName: pulumi.Input<string>;
}

export function accountNameErrors(accountName: string | undefined): ValidationError[] {
  const { pattern, rule } = AZURE_NAMES.storageAccount;
  return errorIf(accountName !== undefined && !pattern.test(accountName), ["accountName"], accountName, `Use ${rule}.`);
}

/**
 * The suffix is a hash, because a random one would make everything that names the account unknown in a first preview.
 */
export function accountNameFor({ subscriptionId, resourceGroupName }: Omit<ResourceId, "name">, stem: string): string {
  const digest = createHash("sha256").update(`${subscriptionId}/${resourceGroupName}/${stem}`.toLowerCase());
  return storageAccountName(stem, digest.digest("hex").slice(0, SUFFIX_LENGTH));
}

export function derivedAccountName(
  { name, resourceGroupName }: Pick<AzureScope, "name" | "resourceGroupName">,
  parent: pulumi.Resource | undefined,
): pulumi.Output<string> {
  const { subscriptionId } = authorization.getClientConfigOutput({ parent });
  return pulumi.output({ subscriptionId, resourceGroupName }).apply((group) => accountNameFor(group, name));
}
