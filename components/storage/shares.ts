// Applies the definitions of the kinds to the shares that a user has listed.
import { mapValues, sortedEntries } from "../util/collections";
import { normalPath } from "../util/posix";
import type { MountPoint } from "../validation/mounts";
import { ShareKind, type ShareArgs, type SharedStorageArgs } from "./args";
import { ALL_KINDS, SHARE_KINDS } from "./kinds";
import type { KindDefinition, MountSource, Share, SharesOfKind } from "./kinds/definition";
import { overrideOptions, type Mount, type MountType } from "./mount";

/** Shares of any kinds, by name. */
export type Shares = Readonly<Record<string, ShareArgs>>;

type Encryption = Pick<SharedStorageArgs, "encryptNfs">;

export const DEFAULT_KIND = ShareKind.Files;

export function kindOf({ kind = DEFAULT_KIND }: ShareArgs): ShareKind {
  return kind;
}

export function definitionOf(share: ShareArgs): KindDefinition {
  return SHARE_KINDS[kindOf(share)];
}

export function kindsWhere(matches: (definition: KindDefinition) => boolean): ShareKind[] {
  return ALL_KINDS.filter((kind) => matches(SHARE_KINDS[kind]));
}

export function withDefaultSize(share: ShareArgs): Share {
  return { ...share, sizeGiB: share.sizeGiB ?? definitionOf(share).defaultSizeGiB(share) };
}

export function sharesOfKind(shares: Shares, kind: ShareKind): SharesOfKind {
  const entries = sortedEntries(shares).filter(([, share]) => kindOf(share) === kind);
  return mapValues(Object.fromEntries(entries), withDefaultSize);
}

/** The kinds that have at least one share, each with its shares. */
export function kindsInUse(shares: Shares): { kind: ShareKind; definition: KindDefinition; shares: SharesOfKind }[] {
  return ALL_KINDS.map((kind) => ({ kind, definition: SHARE_KINDS[kind], shares: sharesOfKind(shares, kind) })).filter(
    (group) => Object.keys(group.shares).length > 0,
  );
}

/** The shares that VMs mount. */
export function sharesInFstab(shares: Shares): [string, ShareArgs][] {
  return sortedEntries(shares).filter(([, { inFstab = true }]) => inFstab);
}

export function shareMountPath(name: string, { mountPath = `/${name}` }: ShareArgs): string {
  return normalPath(mountPath);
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

export function shareMountType(share: ShareArgs, { encryptNfs }: Encryption): MountType {
  const { type, encryptedType = type } = definitionOf(share).mount;
  return encryptNfs ? encryptedType : type;
}

export function shareMount(name: string, share: ShareArgs, source: MountSource, encryption: Encryption): Mount {
  return {
    ...source,
    type: shareMountType(share, encryption),
    mountPath: shareMountPath(name, share),
    options: overrideOptions(definitionOf(share).mount.options.defaults, share.mountOptions ?? []),
    readOnly: share.readOnly ?? false,
  };
}
