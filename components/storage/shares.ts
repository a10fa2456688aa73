// What a share comes to, with its kind's defaults filled in.
import { AZURE_FILES, sharePerformance } from "../catalog/azure-files";
import { LUSTRE } from "../catalog/file-systems";
import { own, sortedEntries } from "../util/collections";
import type { MountPoint } from "../validation/mounts";
import { ShareKind, ShareTier, type ShareArgs, type SnapshotSettings, type StorageSettings } from "./args";
import { normalPath, overrideOptions, type Mount } from "./mount";

export type Shares = Readonly<Record<string, ShareArgs>>;

export function kindOf({ kind = ShareKind.Files }: ShareArgs): ShareKind {
  return kind;
}

export function sharesOfKind(shares: Shares, kind: ShareKind): Shares {
  return Object.fromEntries(sortedEntries(shares).filter(([, share]) => kindOf(share) === kind));
}

export function hasShares(shares: Shares, kind: ShareKind): boolean {
  return Object.values(shares).some((share) => kindOf(share) === kind);
}

/** The shares that VMs mount. */
export function sharesInFstab(shares: Shares): [string, ShareArgs][] {
  return sortedEntries(shares).filter(([, { inFstab = true }]) => inFstab);
}

export function tierOf(share: ShareArgs): ShareTier {
  return share.tier ?? (share.kind === ShareKind.Lustre ? ShareTier.Lustre250 : ShareTier.Premium);
}

export function shareSizeGiB(share: ShareArgs): number {
  if (share.sizeGiB !== undefined) return share.sizeGiB;
  if (share.kind === ShareKind.Lustre) return (own(LUSTRE.tiers, tierOf(share))?.stepTiB ?? 0) * 1024;
  // NetApp's capacity is paid for by the TiB.
  return share.kind === ShareKind.NetApp ? 1024 : AZURE_FILES.shareGiB.min;
}

/** What a Files share buys with provisioned v2. */
export function provisioned(share: ShareArgs): { iops: number; throughputMiBps: number } {
  const bySize = sharePerformance(shareSizeGiB(share));
  return { iops: share.iops ?? bySize.iops, throughputMiBps: share.throughputMiBps ?? bySize.throughputMiBps };
}

export function shareMountPath(name: string, { mountPath = `/${name}` }: ShareArgs): string {
  return normalPath(mountPath);
}

/** The part of a mount that the user decides, over the options of its kind. */
export function mountSettings(
  name: string,
  share: ShareArgs,
  defaults: readonly string[],
): Pick<Mount, "mountPath" | "options" | "readOnly"> {
  const options = overrideOptions(defaults, share.mountOptions ?? []);
  return { mountPath: shareMountPath(name, share), options, readOnly: share.readOnly ?? false };
}

export function retention({ keepHours = 24, keepDays = 30 }: SnapshotSettings = {}): Record<
  "keepHours" | "keepDays",
  number
> {
  return { keepHours, keepDays };
}

export function isSnapshotted(share: ShareArgs, { snapshots }: StorageSettings): boolean {
  return snapshots !== undefined && snapshots.enabled !== false && share.snapshots !== false;
}

export function blobAccountStem(name: string): string {
  return `bl-${name}`;
}

/** Where a share is mounted, for `mountClashErrors`. The path starts at `shares`. */
export function shareMountPoint(name: string, share: ShareArgs): MountPoint {
  return {
    path: ["shares", name, "mountPath"],
    label: `the share "${name}"`,
    mountPath: share.mountPath ?? shareMountPath(name, share),
    isDefault: share.mountPath === undefined,
    readOnly: share.readOnly,
  };
}
