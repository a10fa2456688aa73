import * as storage from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { ROLES } from "../catalog/azure-ids";
import { storageHost } from "../catalog/clouds";
import { EXPIRING_BLOB_PREFIX } from "../catalog/databases";
import { NAME_LIMITS } from "../catalog/names";
import { MAX_LIFECYCLE_DAYS } from "../catalog/storage-accounts";
import { scopeErrors, type AzureScope } from "../common/azure-scope";
import type { BackupContainer } from "../common/backup-container";
import { createBlobAccount } from "../common/blob-account";
import { checkArgs } from "../common/check-args";
import { childOptions, type Options } from "../common/options";
import { after } from "../common/ordering";
import { type PrivateEndpointArgs } from "../common/private-endpoint";
import { adoptionErrors, type ExpectedAccount, type RetentionArgs, type SurvivingAccount } from "../common/retention";
import { accountNameErrors, derivedAccountName, type InAccount } from "../common/storage-account";
import { createWorkloadIdentity } from "../common/workload-identity";
import { mapValues, sortedEntries } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { rangeErrors } from "../validation/errors";
import { storageNameErrors } from "../validation/names";
import { validation, type Validation } from "../validation/validation";

/**
 * How Azure replicates the backups: within one data center (`LRS`), across three zones (`ZRS`), or also to the paired
 * region (`GRS`, `GZRS`).
 */
export enum BackupRedundancy {
  Local = "LRS",
  Zone = "ZRS",
  Geo = "GRS",
  GeoZone = "GZRS",
}

/** The storage account that holds the databases' backups. */
export interface BackupStorageSettings {
  /**
   * The storage account's name, which must be unique across Azure. Changing it deletes the backups.
   * Default: a name derived from the resource group.
   */
  accountName?: string;
  /**
   * How Azure replicates the storage account. The choice between a zone-redundant kind (`ZRS`, `GZRS`) and the others
   * is fixed at creation. Default: `LRS`, or `ZRS` in a platform with several zones.
   */
  redundancy?: BackupRedundancy;
}

/** A Blob container for the backups of one database. */
export interface BackupContainerArgs {
  /** The Kubernetes namespace of the pods that use the container. */
  namespace: pulumi.Input<string>;
  /** The number of days after which blobs in the container's `dated` folder are deleted. Default: never. */
  expireAfterDays?: number;
}

/** The arguments of `BackupStorage`. */
export interface BackupStorageArgs extends BackupStorageSettings, AzureScope, RetentionArgs {
  /** The storage account's private endpoint, which is the only way to reach the blobs. */
  endpoint: PrivateEndpointArgs;
  /** The OIDC issuer URL of the Kubernetes cluster whose pods use the containers. */
  oidcIssuerUrl: pulumi.Input<string>;
  /** The Blob containers, by name. Each has its own managed identity, which cannot access the others. */
  containers: Record<string, BackupContainerArgs>;
  /** The backup account that an earlier stack retained, to import instead of creating one. Default: none. */
  adopt?: SurvivingAccount;
}

/** Private Blob containers in a storage account without shared keys, which pods access through workload identity. */
export class BackupStorage extends pulumi.ComponentResource {
  /** The storage account's name. */
  readonly accountName: pulumi.Output<string>;
  /** The storage account's resource id. */
  readonly accountId: pulumi.Output<string>;
  /** For each entry of the `containers` argument, the value to pass to a database as its `backupContainer`. */
  readonly containers: Record<string, BackupContainer>;

  constructor(name: string, args: BackupStorageArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("BackupStorage", name, args, validateBackupStorage);
    super("azure-slurm:index:BackupStorage", name, {}, opts);
    const options = childOptions(this, opts);

    const accountName = pulumi.output(
      args.accountName ?? derivedAccountName({ ...args, name: accountStem(args.name) }, this),
    );
    const { redundancy = BackupRedundancy.Local } = args;
    const { id, inAccount, endpoint, createContainer } = createBlobAccount(
      name,
      { ...args, accountName, redundancy, adopted: args.adopt },
      options,
    );
    expireOldBlobs(name, args, inAccount, options);

    this.accountName = inAccount.accountName;
    this.accountId = id;
    this.containers = mapValues(args.containers, ({ namespace }, containerName) => {
      const container = createContainer(`${name}-${containerName}`, containerName);
      const serviceAccountName = `${containerName}-backup`;
      const user = { namespace, serviceAccountName, roleId: ROLES.storageBlobDataContributor, scope: container.id };
      const host = pulumi.all([accountName, args.location]).apply(([account, at]) => storageHost(account, "blob", at));
      return {
        accountUrl: after(pulumi.interpolate`https://${host}`, endpoint),
        containerName: after(containerName, container),
        clientId: createWorkloadIdentity(`${name}-${containerName}`, args, user, options),
        serviceAccountName,
      };
    });
    this.registerOutputs();
  }
}

function accountStem(name: string): string {
  return `bk-${name}`;
}

/** The account that `adopt` must match. */
function backupAccount(
  { name, resourceGroupName, accountName }: Pick<BackupStorageArgs, "name" | "resourceGroupName" | "accountName">,
  containers: object,
): ExpectedAccount {
  return { resourceGroupName, stem: accountStem(name), accountName, names: Object.keys(containers) };
}

interface AccountSettings extends Pick<BackupStorageArgs, "name" | "resourceGroupName" | "accountName" | "adopt"> {
  readonly containers: Record<string, Pick<BackupContainerArgs, "expireAfterDays">>;
}

export function validateBackupStorage(args: AccountSettings): Validation {
  return validation([
    ...scopeErrors(args),
    ...accountNameErrors(args.accountName),
    ...prefixPaths(["adopt"], adoptionErrors(args.adopt, backupAccount(args, args.containers))),
    ...sortedEntries(args.containers).flatMap(([key, { expireAfterDays }]) =>
      prefixPaths(
        ["containers", key],
        [
          ...storageNameErrors([], key, NAME_LIMITS.backupContainer),
          ...rangeErrors(["expireAfterDays"], expireAfterDays, { min: 1, max: MAX_LIFECYCLE_DAYS }, "days"),
        ],
      ),
    ),
  ]);
}

function expireOldBlobs(name: string, { containers }: BackupStorageArgs, inAccount: InAccount, options: Options): void {
  const rules = sortedEntries(containers)
    .filter(([, { expireAfterDays }]) => expireAfterDays !== undefined)
    .map(([containerName, { expireAfterDays }]) => ({
      name: containerName,
      type: "Lifecycle",
      enabled: true,
      definition: {
        filters: { blobTypes: ["blockBlob"], prefixMatch: [`${containerName}/${EXPIRING_BLOB_PREFIX}/`] },
        actions: { baseBlob: { delete: { daysAfterModificationGreaterThan: expireAfterDays } } },
      },
    }));
  if (rules.length === 0) return;
  new storage.ManagementPolicy(name, { ...inAccount, managementPolicyName: "default", policy: { rules } }, options);
}
