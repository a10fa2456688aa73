import * as pulumi from "@pulumi/pulumi";
import { scopeErrors } from "../common/azure-scope";
import { childOptions } from "../common/options";
import { oneAtATime } from "../common/ordering";
import { withEndpointsInTurn } from "../common/private-endpoint";
import { adoptionErrors } from "../common/retention";
import { mapValues, required } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { throwIfInvalid } from "../validation/errors";
import { ShareKind, type SharedStorageArgs } from "./args";
import { networkingErrors, shareAccounts, sharesErrors, storageErrors } from "./checks";
import { renderFstab } from "./fstab";
import { createBlobShares } from "./kinds/blob";
import { createFilesShares } from "./kinds/files";
import { createLustreShares } from "./kinds/lustre";
import { createNetAppShares } from "./kinds/netapp";
import type { Mount } from "./mount";
import { mountSettings, sharesInFstab, sharesOfKind } from "./shares";
import { renderMountScript } from "./vm/mount-script";

/** Shared file systems of any kind, reached only from the network. With Lustre, Kubernetes needs the `LustreDriver`. */
export class SharedStorage extends pulumi.ComponentResource {
  /** The name of the storage account of the Files shares, if there are any. */
  readonly accountName?: pulumi.Output<string>;
  /** That account's id. */
  readonly accountId?: pulumi.Output<string>;
  /** The id of the account of the Blob shares, if there are any. */
  readonly blobAccountId?: pulumi.Output<string>;
  /** The ids of the NetApp shares' volumes. */
  readonly netAppVolumeIds: Record<string, pulumi.Output<string>>;
  /** How to mount each share, available once it can be mounted. */
  readonly mounts: Record<string, pulumi.Output<Mount>>;
  /** The lines for a VM's `/etc/fstab`. */
  readonly fstab: pulumi.Output<string>;
  /** A bash script that applies those lines to a VM. */
  readonly mountScript: pulumi.Output<string>;

  constructor(name: string, args: SharedStorageArgs, opts?: pulumi.ComponentResourceOptions) {
    throwIfInvalid(`SharedStorage "${name}"`, [
      ...scopeErrors(args),
      ...storageErrors(args),
      ...networkingErrors(args),
      ...prefixPaths(["shares"], sharesErrors(args.shares, args)),
      ...prefixPaths(["adoptFiles"], adoptionErrors(args.adoptFiles, shareAccounts(args).files)),
      ...prefixPaths(["adoptBlobs"], adoptionErrors(args.adoptBlobs, shareAccounts(args).blobs)),
    ]);
    super("azure-slurm:index:SharedStorage", name, {}, opts);
    const options = withEndpointsInTurn(childOptions(this, opts));

    const files = createFilesShares(name, args, options);
    // These lie in a subnet, and cannot outlive it. So they stop a teardown that is meant to keep the data.
    const inSubnet = args.retainData ? { ...args, protectData: true } : args;
    // Each writes to the subnet that it shares with the others of its kind.
    const netApp = createNetAppShares(name, inSubnet, oneAtATime(options, "azure-native:netapp:CapacityPoolVolume"));
    const lustre = createLustreShares(name, inSubnet, oneAtATime(options, "azure-native:storagecache:AmlFilesystem"));
    const blobs = createBlobShares(name, args, options);
    this.blobAccountId = blobs?.accountId;
    this.netAppVolumeIds = mapValues(netApp, ({ id }) => id);
    this.accountName = files?.accountName;
    this.accountId = files?.accountId;
    this.mounts = {
      ...files?.mounts,
      ...mapValues(netApp, ({ mount }) => mount),
      ...lustre,
      ...blobs?.mounts,
      ...existingMounts(args),
    };
    const onVms = pulumi.all(sharesInFstab(args.shares).map(([shareName]) => required(this.mounts, shareName)));
    this.fstab = onVms.apply(renderFstab);
    this.mountScript = onVms.apply(renderMountScript);
    this.registerOutputs();
  }
}

function existingMounts({ shares }: SharedStorageArgs): Record<string, pulumi.Output<Mount>> {
  return mapValues(sharesOfKind(shares, ShareKind.ExistingNfs), (share, key) =>
    pulumi.output({
      server: share.server ?? "",
      exportPath: share.export ?? "",
      ...mountSettings(key, share, ["hard"]),
    }),
  );
}
