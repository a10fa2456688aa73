import type * as pulumi from "@pulumi/pulumi";
import { storageHost } from "../../catalog/clouds";
import { BLOB_NFS } from "../../catalog/file-systems";
import { createBlobAccount } from "../../common/blob-account";
import type { Options } from "../../common/options";
import { after } from "../../common/ordering";
import { derivedAccountName } from "../../common/storage-account";
import { mapValues } from "../../util/collections";
import { Redundancy, ShareKind, type SharedStorageArgs } from "../args";
import type { Mount } from "../mount";
import { blobAccountStem, hasShares, mountSettings, sharesOfKind } from "../shares";

interface BlobShares {
  readonly accountId: pulumi.Output<string>;
  readonly mounts: Record<string, pulumi.Output<Mount>>;
}

/** A container for each share. A private endpoint's address never changes, so a plain NFS client is enough. */
export function createBlobShares(name: string, args: SharedStorageArgs, options: Options): BlobShares | undefined {
  const { blobEndpoint: endpoint, redundancy = Redundancy.Local } = args;
  if (!endpoint || !hasShares(args.shares, ShareKind.Blob)) return undefined;

  const accountName = derivedAccountName({ ...args, name: blobAccountStem(args.name) }, options.parent);
  const account = createBlobAccount(
    `${name}-blobs`,
    { ...args, endpoint, accountName, redundancy, servesNfs: true, adopted: args.adoptBlobs },
    options,
  );
  const mounts = mapValues(sharesOfKind(args.shares, ShareKind.Blob), (share, containerName) => {
    const container = account.createContainer(`${name}-${containerName}`, containerName);
    return after({ accountName, location: args.location }, container, account.endpoint).apply((resolved) => ({
      server: storageHost(resolved.accountName, "blob", resolved.location),
      exportPath: `/${resolved.accountName}/${containerName}`,
      ...mountSettings(containerName, share, BLOB_NFS.mountOptions),
    }));
  });
  return { accountId: account.id, mounts };
}
