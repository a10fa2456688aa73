import * as pulumi from "@pulumi/pulumi";
import { checkArgs } from "../common/check-args";
import { childOptions, type Options } from "../common/options";
import { withEndpointsInTurn } from "../common/private-endpoint";
import { mapValues, required } from "../util/collections";
import type { SharedStorageArgs } from "./args";
import { validateConnectedStorage } from "./checks";
import { renderFstab } from "./fstab";
import type { CreatedShares } from "./kinds/definition";
import type { Mount } from "./mount";
import { kindsInUse, shareMount, sharesInFstab } from "./shares";
import { renderMountScript } from "./vm/mount-script";

/**
 * Shared file systems of any kind, which are reachable only from the virtual network. To mount a Lustre share in
 * Kubernetes, also install the `LustreDriver`.
 */
export class SharedStorage extends pulumi.ComponentResource {
  /** The name of the storage account that holds the Files shares, if there are any. */
  readonly accountName?: pulumi.Output<string>;
  /** The id of the storage account that holds the Files shares, if there are any. */
  readonly accountId?: pulumi.Output<string>;
  /** The id of the storage account that holds the Blob shares, if there are any. */
  readonly blobAccountId?: pulumi.Output<string>;
  /** The id of each NetApp share's volume, by the share's name. */
  readonly netAppVolumeIds: Record<string, pulumi.Output<string>>;
  /** How to mount each share, by its name. Each value resolves once the share can be mounted. */
  readonly mounts: Record<string, pulumi.Output<Mount>>;
  /** The shares' lines for a VM's `/etc/fstab`. */
  readonly fstab: pulumi.Output<string>;
  /** A Bash script that adds the shares to a VM's `/etc/fstab` and mounts them. */
  readonly mountScript: pulumi.Output<string>;

  constructor(name: string, args: SharedStorageArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("SharedStorage", name, args, validateConnectedStorage);
    super("azure-slurm:index:SharedStorage", name, {}, opts);

    const { sources, outputs } = createShares(name, args, withEndpointsInTurn(childOptions(this, opts)));
    this.accountName = outputs.accountName;
    this.accountId = outputs.accountId;
    this.blobAccountId = outputs.blobAccountId;
    this.netAppVolumeIds = outputs.netAppVolumeIds ?? {};
    this.mounts = mapValues(args.shares, (share, key) =>
      required(sources, key).apply((source) => shareMount(key, share, source, args)),
    );
    const onVms = pulumi.all(sharesInFstab(args.shares).map(([key]) => required(this.mounts, key)));
    this.fstab = onVms.apply(renderFstab);
    this.mountScript = onVms.apply(renderMountScript);
    this.registerOutputs();
  }
}

function createShares(name: string, args: SharedStorageArgs, options: Options): CreatedShares {
  const created = kindsInUse(args.shares).map(({ definition, shares }) => {
    // A share cannot outlive the subnet that it runs in, so it must block a teardown that is meant to keep the data.
    const mustProtect = args.retainData && definition.network.subnet;
    return definition.create(name, shares, mustProtect ? { ...args, protectData: true } : args, options);
  });
  return created.reduce(
    (all, { sources, outputs }) => ({
      sources: { ...all.sources, ...sources },
      outputs: { ...all.outputs, ...outputs },
    }),
    { sources: {}, outputs: {} },
  );
}
