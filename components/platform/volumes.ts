// What the shares need in Kubernetes.
import * as pulumi from "@pulumi/pulumi";
import { dependingOn } from "../common/options";
import { ShareKind } from "../storage/args";
import { MountVolumes } from "../storage/mount-volumes";
import { hasShares, isSnapshotted, kindOf, sharesOfKind } from "../storage/shares";
import { ShareSnapshots } from "../storage/snapshots/share-snapshots";
import { mapValues, required, sortedEntries } from "../util/collections";
import type { Context } from "./context";
import { installLustreDriver } from "./operators";
import { HOME, JAIL, SCHED } from "./shares";

export function createClaims(context: Context): Record<string, pulumi.Output<string>> {
  const { name, settings, namespace, storage, options } = context;
  const { shares, mirror } = settings;
  const { stickyShares = true } = settings.isolation;
  const volumes = mapValues(shares, (share, key) => ({
    mount: required(storage.mounts, key),
    // The other kinds start out closed, and a server of the user's is theirs to set.
    rootOwned: key === HOME && kindOf(share) === ShareKind.Files,
    sticky: stickyShares && key !== JAIL && kindOf(share) === ShareKind.Files && !share.readOnly,
    worldReadable: kindOf(share) === ShareKind.Blob && !share.readOnly,
    // The rest of this share is left to schedulers on VMs.
    privateFolder: key === SCHED ? settings.name : undefined,
  }));
  const drivers = hasShares(shares, ShareKind.Lustre) ? installLustreDriver(context) : [];
  const args = { namespace, volumes, registry: mirror.images };
  return new MountVolumes(`${name}-volumes`, args, dependingOn(options, ...drivers)).claimNames;
}

export function scheduleSnapshots({ name, settings, scope, namespace, storage, aks, options }: Context): void {
  const shareNames = sortedEntries(sharesOfKind(settings.shares, ShareKind.Files))
    .filter(([, share]) => isSnapshotted(share, settings.storage))
    .map(([key]) => key);
  const { accountName, accountId } = storage;
  if (!accountName || !accountId || shareNames.length === 0) return;
  new ShareSnapshots(
    `${name}-snapshots`,
    {
      ...scope,
      ...settings.storage.snapshots,
      // By way of the mounts, so that the shares exist.
      accountName: pulumi.all(shareNames.map((key) => required(storage.mounts, key))).apply(() => accountName),
      ...{ accountId, shareNames, namespace },
      oidcIssuerUrl: aks.oidcIssuerUrl,
      placement: aks.servicePlacement,
      registry: settings.mirror.images,
    },
    options,
  );
}
