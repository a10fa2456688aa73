// The shares' resources in Kubernetes.
import * as pulumi from "@pulumi/pulumi";
import { dependingOn } from "../common/options";
import {
  csiDriversFor,
  definitionOf,
  MountVolumes,
  sharesForSnapshotJob,
  ShareSnapshots,
  type ShareArgs,
  type VolumeArgs,
} from "../storage";
import { mapValues, required } from "../util/collections";
import type { Context } from "./context";
import type { PlatformSettings } from "./settings";
import { HOME, JAIL, SCHED } from "./shares";

/** Returns the name of each share's PersistentVolumeClaim. */
export function createClaims(context: Context): Record<string, pulumi.Output<string>> {
  const { name, settings, namespace, storage, operators, options } = context;
  const volumes = mapValues(settings.shares, (share, key) => ({
    mount: required(storage.mounts, key),
    ...rootPermissions(key, share, settings),
    // The rest of this share is left to schedulers on VMs.
    privateFolder: key === SCHED ? settings.name : undefined,
  }));
  const drivers = csiDriversFor(settings.shares).flatMap((driver) => operators.awaited(driver));
  const args = { namespace, volumes, registry: settings.mirror.images };
  return new MountVolumes(`${name}-volumes`, args, dependingOn(options, ...drivers)).claimNames;
}

/** What must change in a new share's root directory before users work in it. */
function rootPermissions(key: string, share: ShareArgs, { isolation }: PlatformSettings): Omit<VolumeArgs, "mount"> {
  const { stickyShares = true } = isolation;
  if (share.readOnly) return {};
  switch (definitionOf(share).mount.newRoot) {
    case "worldWritable":
      return { rootOwned: key === HOME, sticky: stickyShares && key !== JAIL };
    case "rootOnly":
      return { worldReadable: true };
    case "unmanaged":
      return {};
  }
}

export function scheduleSnapshots({ name, settings, scope, namespace, storage, aks, options }: Context): void {
  const shareNames = sharesForSnapshotJob(settings.shares, settings.storage);
  const { accountName, accountId } = storage;
  if (!accountName || !accountId || shareNames.length === 0) return;
  const { keepHours, keepDays } = settings.storage.snapshots ?? {};
  new ShareSnapshots(
    `${name}-snapshots`,
    {
      ...scope,
      // Depending on the mounts makes the first snapshot wait for the shares.
      accountName: pulumi.all(shareNames.map((key) => required(storage.mounts, key))).apply(() => accountName),
      accountId,
      shareNames,
      keepHours,
      keepDays,
      namespace,
      oidcIssuerUrl: aks.oidcIssuerUrl,
      placement: aks.servicePlacement,
      registry: settings.mirror.images,
    },
    options,
  );
}
