import * as storage from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { storageHost } from "../../../catalog/clouds";
import { placeIn } from "../../../common/azure-scope";
import { dependingOn, type Options } from "../../../common/options";
import { after } from "../../../common/ordering";
import { createPrivateEndpoint } from "../../../common/private-endpoint";
import { entryRetentionOptions, retentionOptions } from "../../../common/retention";
import { derivedAccountName, PRIVATE_ACCOUNT_DEFAULTS, SOFT_DELETE_DAYS } from "../../../common/storage-account";
import { mapValues } from "../../../util/collections";
import { Redundancy, type SharedStorageArgs } from "../../args";
import type { CreatedShares, Share, SharesOfKind } from "../definition";
import { requiredArg } from "../shared";
import { provisionedPerformance } from "./performance";

const FILE_SERVICE = "/fileServices/default";

/** Creates the shares in one storage account, which has no shared keys and is behind a private endpoint. */
export function createFilesShares(
  name: string,
  shares: SharesOfKind,
  args: SharedStorageArgs,
  options: Options,
): CreatedShares {
  const { softDeleteDays = SOFT_DELETE_DAYS } = args;
  const retention = { ...args, adopted: args.adoptFiles };

  const accountName = pulumi.output(args.accountName ?? derivedAccountName(args, options.parent));
  const account = new storage.StorageAccount(
    name,
    { ...accountInputs(args), accountName },
    retentionOptions(options, retention),
  );
  const inAccount = { resourceGroupName: args.resourceGroupName, accountName: after(accountName, account) };
  const softDelete = new storage.FileServiceProperties(
    name,
    { ...inAccount, fileServicesName: "default", shareDeleteRetentionPolicy: { enabled: true, days: softDeleteDays } },
    retentionOptions(options, retention, FILE_SERVICE),
  );
  const endpoint = createPrivateEndpoint(
    name,
    { ...args, endpoint: requiredArg(args, "endpoint") },
    { id: account.id, name: accountName, groupId: "file" },
    options,
  );

  const sources = mapValues(shares, (share, shareName) => {
    const fileShare = new storage.FileShare(
      `${name}-${shareName}`,
      { ...inAccount, shareName, ...shareInputs(share, args) },
      entryRetentionOptions(dependingOn(options, softDelete), retention, `${FILE_SERVICE}/shares`, shareName),
    );
    const mountable = after({ azureFiles: { ...inAccount, shareName }, location: args.location }, fileShare, endpoint);
    return mountable.apply(({ azureFiles, location }) => ({
      server: storageHost(azureFiles.accountName, "file", location),
      exportPath: `/${azureFiles.accountName}/${shareName}`,
      azureFiles,
    }));
  });
  return { sources, outputs: { accountName: inAccount.accountName, accountId: after(account.id, softDelete) } };
}

function accountInputs(args: SharedStorageArgs): storage.StorageAccountArgs {
  return {
    ...placeIn(args),
    ...PRIVATE_ACCOUNT_DEFAULTS,
    kind: "FileStorage",
    sku: { name: `Premium${args.provisionedV2 ? "V2" : ""}_${args.redundancy ?? Redundancy.Local}` },
    // For NFS, this refuses mounts without TLS.
    enableHttpsTrafficOnly: args.encryptNfs ?? false,
  };
}

function shareInputs(share: Share, { provisionedV2 }: SharedStorageArgs): Partial<storage.FileShareArgs> {
  const { iops, throughputMiBps } = provisionedPerformance(share);
  return {
    enabledProtocols: "NFS",
    shareQuota: share.sizeGiB,
    ...(provisionedV2
      ? { provisionedIops: iops, provisionedBandwidthMibps: throughputMiBps }
      : { accessTier: "Premium" }),
    // Root must be able to create home directories, and to restore the jail with its files' owners.
    rootSquash: "NoRootSquash",
  };
}
