// Fills a new Lustre file system from a Blob container, through Azure's hierarchical storage management (HSM).
import type { input } from "@pulumi/azure-native/types";
import { isGuid, resourceId, ROLES } from "../../catalog/azure-ids";
import { containerId } from "../../catalog/blob-containers";
import { isImportPrefix, LUSTRE } from "../../catalog/file-systems";
import type { Options } from "../../common/options";
import { PrincipalType } from "../../common/principals";
import type { Role } from "../../common/propagation";
import { grantRole } from "../../common/roles";
import { cached } from "../../util/collections";
import { prefixPaths } from "../../util/paths";
import { idErrors } from "../../validation/azure-ids";
import { containerNameErrors } from "../../validation/blob-containers";
import { errorIf, type ValidationError } from "../../validation/errors";
import { warningIf, type Warning } from "../../validation/warnings";
import type { LustreImportArgs, ShareArgs, StorageSettings } from "../args";

export function importErrors({ importFrom }: ShareArgs): ValidationError[] {
  if (!importFrom) return [];
  const { accountId, container, loggingContainer, prefix = "/" } = importFrom;
  const sameContainer = "Azure needs a separate container for the logs. Name another container in the same account.";
  const notPrefix = "Expected a slash and the start of the blobs' names, without wildcards, such as /genomes/.";
  return prefixPaths(
    ["importFrom"],
    [
      ...idErrors(["accountId"], accountId, "a storage account"),
      ...containerNameErrors(["container"], container),
      ...containerNameErrors(["loggingContainer"], loggingContainer),
      ...errorIf(loggingContainer === container, ["loggingContainer"], loggingContainer, sameContainer),
      ...errorIf(!isImportPrefix(prefix), ["prefix"], prefix, notPrefix),
    ],
  );
}

export function importPrincipalErrors({ lustrePrincipalId: id }: StorageSettings): ValidationError[] {
  const message =
    "Expected an object id: the GUID that " +
    `\`az ad sp list --display-name "${LUSTRE.servicePrincipal}" --query "[].id"\` prints.`;
  return errorIf(id !== undefined && !isGuid(id), ["lustrePrincipalId"], id, message);
}

export function importWarnings({ importFrom }: ShareArgs, { lustrePrincipalId }: StorageSettings): Warning[] {
  const message =
    `Creating the file system fails unless "${LUSTRE.servicePrincipal}" has the roles Storage Account Contributor ` +
    "and Storage Blob Data Contributor on this account. Have its owner assign them, or set lustrePrincipalId.";
  const isUnassigned = importFrom !== undefined && lustrePrincipalId === undefined;
  return warningIf(isUnassigned, "lustre-import-roles", ["importFrom", "accountId"], message);
}

/** The SDK fills in `importPrefix` even beside a list in `importPrefixesInitial`, so this takes a single prefix. */
export function hsmSettings(source: LustreImportArgs): input.storagecache.AmlFilesystemHsmArgs {
  const { accountId, container, loggingContainer, prefix = "/" } = source;
  return {
    settings: {
      container: containerId(accountId, container),
      loggingContainer: containerId(accountId, loggingContainer),
      importPrefix: prefix,
    },
  };
}

/**
 * Returns a function that gives Azure's Lustre service its roles on a share's storage account. Shares that import from
 * one account get the same assignments, because Azure rejects a duplicate.
 */
export function importRoles(
  name: string,
  { lustrePrincipalId }: StorageSettings,
  options: Options,
): (share: ShareArgs) => Role[] {
  const byAccount = new Map<string, Role[]>();
  return ({ importFrom }) => {
    if (!importFrom || lustrePrincipalId === undefined) return [];
    const principal = { id: lustrePrincipalId.toLowerCase(), type: PrincipalType.ServicePrincipal };
    const { name: accountName, subscriptionId } = resourceId(importFrom.accountId, "a storage account");
    const account = accountName.toLowerCase();
    const grant = (purpose: string, roleId: string): Role =>
      grantRole(
        `${name}-import-${account}-${purpose}`,
        principal,
        { roleId, scope: importFrom.accountId, subscriptionId },
        options,
      );
    return cached(byAccount, account, () => [
      grant("keys", ROLES.storageAccountContributor),
      grant("blobs", ROLES.storageBlobDataContributor),
    ]);
  };
}
