import * as storage from "@pulumi/azure-native/storage";
import type * as pulumi from "@pulumi/pulumi";
import { placeIn, type AzureScope } from "./azure-scope";
import { dependingOn, type Options } from "./options";
import { after } from "./ordering";
import { createPrivateEndpoint, type PrivateEndpointArgs } from "./private-endpoint";
import { entryRetentionOptions, retentionOptions, type Retention } from "./retention";
import { PRIVATE_ACCOUNT_DEFAULTS, SOFT_DELETE_DAYS, type InAccount } from "./storage-account";

const SERVICE = "/blobServices/default";

interface BlobAccountSpec extends AzureScope, Retention {
  readonly accountName: pulumi.Output<string>;
  readonly endpoint: PrivateEndpointArgs;
  /** The suffix of the SKU's name, such as `ZRS`. */
  readonly redundancy: string;
  readonly softDeleteDays?: number;
  readonly servesNfs?: boolean;
}

export interface BlobAccount {
  readonly id: pulumi.Output<string>;
  readonly inAccount: InAccount & { accountName: pulumi.Output<string> };
  /** The resource that a client must depend on before it connects. */
  readonly endpoint: pulumi.Resource;
  /** Creates a private container. It depends on the soft delete policy, so that no blob is ever unprotected. */
  readonly createContainer: (name: string, containerName: string) => storage.BlobContainer;
}

/** A Blob storage account with soft delete and no shared keys, behind a private endpoint. */
export function createBlobAccount(name: string, spec: BlobAccountSpec, options: Options): BlobAccount {
  const { accountName, servesNfs = false, softDeleteDays = SOFT_DELETE_DAYS } = spec;
  const account = new storage.StorageAccount(
    name,
    {
      ...placeIn(spec),
      ...PRIVATE_ACCOUNT_DEFAULTS,
      accountName,
      kind: "StorageV2",
      sku: { name: `Standard_${spec.redundancy}` },
      enableHttpsTrafficOnly: !servesNfs,
      ...(servesNfs && { isHnsEnabled: true, enableNfsV3: true }),
    },
    retentionOptions(options, spec),
  );
  const inAccount = { resourceGroupName: spec.resourceGroupName, accountName: after(accountName, account) };
  const policy = { enabled: true, days: softDeleteDays };
  const softDelete = new storage.BlobServiceProperties(
    name,
    {
      ...inAccount,
      blobServicesName: "default",
      deleteRetentionPolicy: policy,
      containerDeleteRetentionPolicy: policy,
    },
    retentionOptions(options, spec, SERVICE),
  );
  const endpoint = createPrivateEndpoint(name, spec, { id: account.id, name: accountName, groupId: "blob" }, options);
  const createContainer = (child: string, containerName: string): storage.BlobContainer =>
    new storage.BlobContainer(
      child,
      { ...inAccount, containerName, publicAccess: storage.PublicAccess.None },
      entryRetentionOptions(dependingOn(options, softDelete), spec, `${SERVICE}/containers`, containerName),
    );
  return { id: after(account.id, softDelete), inAccount, endpoint, createContainer };
}
