import * as storage from "@pulumi/azure-native/storage";
import * as pulumi from "@pulumi/pulumi";
import { NFS_PROTOCOL_OPTIONS, NFS_TUNING_OPTIONS } from "../../catalog/azure-files";
import { storageHost } from "../../catalog/clouds";
import { placeIn } from "../../common/azure-scope";
import { dependingOn, type Options } from "../../common/options";
import { after } from "../../common/ordering";
import { createPrivateEndpoint } from "../../common/private-endpoint";
import { entryRetentionOptions, retentionOptions } from "../../common/retention";
import { derivedAccountName, PRIVATE_ACCOUNT_DEFAULTS, SOFT_DELETE_DAYS } from "../../common/storage-account";
import { mapValues } from "../../util/collections";
import { Redundancy, ShareKind, type ShareArgs, type SharedStorageArgs } from "../args";
import { MountType, type AzureFilesSource, type Mount } from "../mount";
import { hasShares, mountSettings, provisioned, shareSizeGiB, sharesOfKind } from "../shares";

const SERVICE = "/fileServices/default";

interface FilesShares {
  readonly accountName: pulumi.Output<string>;
  readonly accountId: pulumi.Output<string>;
  readonly mounts: Record<string, pulumi.Output<Mount>>;
}

/** Premium NFS shares in one keyless account behind a private endpoint. */
export function createFilesShares(name: string, args: SharedStorageArgs, options: Options): FilesShares | undefined {
  const { endpoint, softDeleteDays = SOFT_DELETE_DAYS } = args;
  if (!endpoint || !hasShares(args.shares, ShareKind.Files)) return undefined;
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
    retentionOptions(options, retention, SERVICE),
  );
  const service = { id: account.id, name: accountName, groupId: "file" } as const;
  const address = createPrivateEndpoint(name, { ...args, endpoint }, service, options);

  const mounts = mapValues(sharesOfKind(args.shares, ShareKind.Files), (share, shareName) => {
    const inputs = { ...inAccount, shareName, ...shareInputs(share, args) };
    const kept = entryRetentionOptions(dependingOn(options, softDelete), retention, `${SERVICE}/shares`, shareName);
    const resource = new storage.FileShare(`${name}-${shareName}`, inputs, kept);
    const resolved = after({ source: { ...inAccount, shareName }, location: args.location }, resource, address);
    return resolved.apply(({ source, location }) =>
      filesMount(source, share, { location, encrypted: args.encryptNfs }),
    );
  });
  return { accountName: inAccount.accountName, accountId: after(account.id, softDelete), mounts };
}

function filesMount(
  source: AzureFilesSource,
  share: ShareArgs,
  { location, encrypted }: { location: string; encrypted?: boolean },
): Mount {
  const { accountName, shareName } = source;
  return {
    server: storageHost(accountName, "file", location),
    exportPath: `/${accountName}/${shareName}`,
    type: encrypted ? MountType.AzNfs : MountType.Nfs,
    ...mountSettings(shareName, share, [...NFS_PROTOCOL_OPTIONS, ...NFS_TUNING_OPTIONS]),
    azureFiles: source,
  };
}

function accountInputs(args: SharedStorageArgs): storage.StorageAccountArgs {
  return {
    ...placeIn(args),
    ...PRIVATE_ACCOUNT_DEFAULTS,
    kind: "FileStorage",
    sku: { name: `Premium${args.provisionedV2 ? "V2" : ""}_${args.redundancy ?? Redundancy.Local}` },
    // For NFS this means "refuse mounts without TLS".
    enableHttpsTrafficOnly: args.encryptNfs ?? false,
  };
}

function shareInputs(share: ShareArgs, { provisionedV2 }: SharedStorageArgs): Partial<storage.FileShareArgs> {
  const { iops, throughputMiBps } = provisioned(share);
  return {
    enabledProtocols: "NFS",
    shareQuota: shareSizeGiB(share),
    ...(provisionedV2
      ? { provisionedIops: iops, provisionedBandwidthMibps: throughputMiBps }
      : { accessTier: "Premium" }),
    // Root must be able to create homes and to restore the jail with its owners.
    rootSquash: "NoRootSquash",
  };
}
