import * as storage from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { ROLES } from "../catalog/azure-ids";
import { storageHost } from "../catalog/clouds";
import { EXPIRING_FOLDER } from "../catalog/databases";
import { NAME_LIMITS } from "../catalog/names";
import { scopeErrors, type AzureScope } from "../common/azure-scope";
import type { BackupContainer } from "../common/backup-container";
import { createBlobAccount } from "../common/blob-account";
import { checkArgs } from "../common/check-args";
import { childOptions, type Options } from "../common/options";
import { after } from "../common/ordering";
import { type PrivateEndpointArgs } from "../common/private-endpoint";
import { adoptionErrors, type RetentionArgs, type SurvivingAccount, type WantedAccount } from "../common/retention";
import { accountNameErrors, derivedAccountName, type InAccount } from "../common/storage-account";
import { createWorkloadIdentity } from "../common/workload-identity";
import { mapValues, sortedEntries } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { rangeErrors } from "../validation/errors";
import { storageNameErrors } from "../validation/names";
import { validation, type Validation } from "../validation/validation";

/** Where Azure keeps the copies: in one data centre, in three zones, or also in the paired region (`GRS`, `GZRS`). */
export enum BackupRedundancy {
  Local = "LRS",
  Zone = "ZRS",
  Geo = "GRS",
  GeoZone = "GZRS",
}

/** The storage account that holds the databases' backups. */
export interface BackupStorageSettings {
  /** Its name, unique across Azure. Changing it deletes the backups. Default: one derived from the resource group. */
  accountName?: string;
  /** Whether it spans zones is fixed at creation. Default: `LRS`, or `ZRS` in a platform with several zones. */
  redundancy?: BackupRedundancy;
}

/** A container for the backups of one database. */
export interface BackupContainerArgs {
  /** The namespace of the pods that use it. */
  namespace: pulumi.Input<string>;
  /** Delete the blobs in its folder `dated` after this many days. Default: never. */
  expireAfterDays?: number;
}

/** The arguments of `BackupStorage`. */
export interface BackupStorageArgs extends BackupStorageSettings, AzureScope, RetentionArgs {
  /** The private endpoint, which is the only way to the blobs. */
  endpoint: PrivateEndpointArgs;
  /** The OpenID issuer of the Kubernetes cluster whose pods sign in. */
  oidcIssuerUrl: pulumi.Input<string>;
  /** The containers, by name. Each has an identity of its own, which can reach no other. */
  containers: Record<string, BackupContainerArgs>;
  /** Take over the account of an earlier stack's backups. Default: none. */
  adopt?: SurvivingAccount;
}

/** Private Blob containers in a keyless account, which pods reach through workload identity. */
export class BackupStorage extends pulumi.ComponentResource {
  /** The storage account's name. */
  readonly accountName: pulumi.Output<string>;
  /** Its id. */
  readonly accountId: pulumi.Output<string>;
  /** What a database needs in order to use each of `containers`. */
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

/** The account that backups would be adopted into. */
export function backupAccount(
  { name, resourceGroupName, accountName }: Pick<BackupStorageArgs, "name" | "resourceGroupName" | "accountName">,
  containers: object,
): WantedAccount {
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
          ...rangeErrors(["expireAfterDays"], expireAfterDays, { min: 1, max: 99_999 }, "days"),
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
        filters: { blobTypes: ["blockBlob"], prefixMatch: [`${containerName}/${EXPIRING_FOLDER}/`] },
        actions: { baseBlob: { delete: { daysAfterModificationGreaterThan: expireAfterDays } } },
      },
    }));
  if (rules.length === 0) return;
  new storage.ManagementPolicy(name, { ...inAccount, managementPolicyName: "default", policy: { rules } }, options);
}
